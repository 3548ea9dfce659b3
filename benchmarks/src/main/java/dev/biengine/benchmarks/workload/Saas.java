package dev.biengine.benchmarks.workload;

import dev.biengine.tools.answer.Tolerance;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A year of a hosted help desk, with Hibernate's column types. It is held out: the engine is not tuned on it. */
public record Saas(double scale) implements Workload {
    @Override
    public List<Query> queries() throws IOException {
        return Query.readAll("saas.sql");
    }

    @Override
    public Tolerance tolerance() {
        return Tolerance.FLOATING_AGGREGATES;
    }

    @Override
    public List<Table> tables(Predicate<String> wanted) {
        SaasRows rows = new SaasRows(scale);
        return Generated.only(
                wanted,
                Generated.table("MESSAGE", """
                        ID UUID; TICKET_ID UUID; AGENT_ID UUID; AUTHOR ENUM('AGENT', 'BOT', 'CUSTOMER');
                        SENT_AT TIMESTAMP(6) WITH TIME ZONE; INTERNAL BOOLEAN NOT NULL; LOCALE VARCHAR(255);
                        BODY VARCHAR(4000); SENTIMENT FLOAT(53); SPAM_SCORE FLOAT(53) NOT NULL; ATTACHMENT_BYTES BIGINT;
                        METADATA JSON""", List.of("TICKET_ID", "AGENT_ID"), rows.messages, rows::message),
                Generated.table("TICKET", """
                        ID UUID; TICKET_NUMBER BIGINT NOT NULL; ORGANIZATION_ID UUID; AGENT_ID UUID; SUBJECT VARCHAR(255);
                        REQUESTER_EMAIL VARCHAR(255); STATUS ENUM('CLOSED', 'NEW', 'OPEN', 'PENDING', 'SOLVED');
                        CHANNEL ENUM('API', 'CHAT', 'EMAIL', 'PHONE', 'WEB'); PRIORITY INTEGER NOT NULL;
                        OPENED_AT TIMESTAMP(6) WITH TIME ZONE; DUE_AT TIMESTAMP(6) WITH TIME ZONE;
                        SOLVED_AT TIMESTAMP(6) WITH TIME ZONE; RATING INTEGER; ESCALATION_RISK FLOAT(53) NOT NULL;
                        CUSTOM_FIELDS JSON""", List.of("ORGANIZATION_ID", "AGENT_ID"), rows.tickets, rows::ticket),
                Generated.table("WORK_LOG", """
                        ID UUID; TICKET_ID UUID; AGENT_ID UUID; STARTED_AT TIMESTAMP(6); ENDED_AT TIMESTAMP(6);
                        BILLABLE BOOLEAN NOT NULL; HOURLY_RATE NUMERIC(38, 2)""", List.of("TICKET_ID", "AGENT_ID"), rows.tickets, rows::workLog),
                Generated.table("INVOICE", """
                        ID UUID; ORGANIZATION_ID UUID; STATE ENUM('PAID', 'SENT', 'VOID'); ISSUED_ON DATE;
                        PAID_AT TIMESTAMP(6) WITH TIME ZONE; SEATS INTEGER NOT NULL; CURRENCY VARCHAR(255); NET NUMERIC(38, 2);
                        VAT_RATE NUMERIC(38, 2); EXCHANGE_RATE NUMERIC(19, 4)""", List.of("ORGANIZATION_ID"), 12 * rows.organizations, rows::invoice),
                Generated.table("ORGANIZATION", """
                        ID UUID; SLUG VARCHAR(255); NAME VARCHAR(255); COUNTRY VARCHAR(255);
                        EDITION ENUM('ENTERPRISE', 'STARTER', 'TEAM', 'TRIAL'); MONTHLY_FEE NUMERIC(38, 2);
                        SIGNED_UP_AT TIMESTAMP(6) WITH TIME ZONE""", List.of(), rows.organizations, SaasRows::organization),
                Generated.table("AGENT", """
                        ID UUID; EMAIL VARCHAR(255); DISPLAY_NAME VARCHAR(255); TEAM VARCHAR(255);
                        ACTIVE BOOLEAN NOT NULL""", List.of(), rows.agents, SaasRows::agent));
    }

    @Override
    public List<String> constraints(List<Table> tables) {
        return Generated.constraints(tables, Map.of("ORGANIZATION", "SLUG", "AGENT", "EMAIL"));
    }
}
