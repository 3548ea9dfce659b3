package dev.biengine.plugin.command;

import dev.biengine.parser.statement.CreateTable;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.state.Layouts;
import java.util.HashSet;
import java.util.List;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.engine.DbObject;
import org.h2.engine.SessionLocal;
import org.h2.expression.Parameter;
import org.h2.result.ResultWithGeneratedKeys;
import org.h2.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Runs {@code CREATE TABLE} with {@code OR REPLACE}, a layout or a description. */
final class CreateTableStatement extends EngineStatement {
    private final CreateTable statement;
    private Prepared inH2;

    /** @param given the parameters of an earlier preparation */
    CreateTableStatement(SessionLocal session, String sql, CreateTable statement, @Nullable List<Parameter> given) {
        super(session, sql);
        this.statement = statement;
        inH2 = Statements.prepareInH2(session, statement.sql(statement.name()), given);
        setParameterList(inH2.getParameters());
    }

    @Override
    public long update() {
        ObjectName name = statement.name();
        Schema schema = schemaOf(name);
        if (statement.replace()) {
            new TableReplacement(session, schema, name.name(), this::checkCanceled)
                    .run((temporaryName, beforeCommit) ->
                            create(new ObjectName(name.schema(), temporaryName), beforeCommit));
        } else {
            create(name, () -> {});
        }
        return 0;
    }

    private void create(ObjectName name, Runnable beforeCommit) {
        org.h2.command.ddl.CreateTable create =
                (org.h2.command.ddl.CreateTable) Statements.prepareInH2(session, statement.sql(name), getParameters());
        inH2 = create;
        if (!statement.layout().isEmpty()) {
            LayoutSort.orderCreation(create, statement.layout());
        }
        String comment = Layouts.comment(statement.layout(), statement.description());
        if (comment != null) {
            create.setComment(comment);
        }
        // A command of its own shows the accelerator what its query feeds.
        Command creation = new CommandContainer(session, getSQL(), create) {
            @Override
            public ResultWithGeneratedKeys update(@Nullable Object generatedKeysRequest) {
                ResultWithGeneratedKeys result = super.update(generatedKeysRequest);
                beforeCommit.run();
                return result;
            }
        };
        execute(creation, command -> command.executeUpdate(null));
    }

    Prepared inH2() {
        return inH2;
    }

    @Override
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public void collectDependencies(HashSet<DbObject> dependencies) {
        inH2.collectDependencies(dependencies);
    }

    @Override
    public boolean isTransactional() {
        return inH2.isTransactional();
    }

    @Override
    public int getType() {
        return CommandInterface.CREATE_TABLE;
    }

    @Override
    String statementType() {
        return StatementTypes.of(inH2);
    }
}
