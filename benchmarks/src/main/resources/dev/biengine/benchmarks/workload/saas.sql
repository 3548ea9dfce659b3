-- 1 to 7: the queue.
SELECT status, priority, COUNT(*), MIN(opened_at) FROM ticket WHERE solved_at IS NULL
AND opened_at < TIMESTAMP WITH TIME ZONE '2025-12-{{20|21|22}} 00:00:00+00' GROUP BY status, priority ORDER BY status, priority;
SELECT CAST(DATE_TRUNC(<[ISO_WEEK ~ 'week']>, CAST(opened_at AS TIMESTAMP)) AS DATE) monday, channel, COUNT(*) opened, COUNT(solved_at) solved FROM ticket
WHERE opened_at >= TIMESTAMP WITH TIME ZONE '2025-0{{2|3|4}}-01 00:00:00+00' GROUP BY monday, channel ORDER BY monday, channel;
SELECT t.id, t.subject, o.name, a.display_name, t.priority, t.due_at FROM ticket t JOIN organization o ON o.id = t.organization_id
LEFT JOIN agent a ON a.id = t.agent_id WHERE t.status IN ('NEW', 'OPEN') ORDER BY t.priority DESC, t.due_at, t.id LIMIT 50 OFFSET {{0|50|100}};
SELECT o.edition, t.priority, COUNT(*), 100.0 * SUM(CASE WHEN t.solved_at <= t.due_at THEN 1 ELSE 0 END) / COUNT(*) in_time
FROM ticket t JOIN organization o ON o.id = t.organization_id WHERE t.solved_at >= TIMESTAMP WITH TIME ZONE '2025-07-0{{1|2|3}} 00:00:00+00'
GROUP BY o.edition, t.priority ORDER BY o.edition, t.priority;
SELECT channel, AVG(DATEDIFF('minute', opened_at, solved_at)), PERCENTILE_CONT({{0.5|0.75|0.9}}) WITHIN GROUP (ORDER BY DATEDIFF('minute', opened_at, solved_at))
FROM ticket WHERE solved_at IS NOT NULL GROUP BY channel ORDER BY channel;
SELECT t.priority, COUNT(*), AVG(EXTRACT(EPOCH FROM r.replied_at - t.opened_at)) / 60 FROM ticket t
JOIN (SELECT ticket_id, MIN(sent_at) replied_at FROM message WHERE author = 'AGENT' GROUP BY ticket_id) r ON r.ticket_id = t.id
WHERE t.channel = {{'EMAIL'|'CHAT'|'WEB'}} GROUP BY t.priority ORDER BY t.priority;
SELECT t.status, COUNT(*) waiting, AVG(m.sentiment) FROM (SELECT ticket_id, author, sentiment,
ROW_NUMBER() OVER (PARTITION BY ticket_id ORDER BY sent_at DESC, id) recency FROM message
WHERE sent_at >= TIMESTAMP WITH TIME ZONE '2025-10-0{{1|2|3}} 00:00:00+00') m JOIN ticket t ON t.id = m.ticket_id
WHERE m.recency = 1 AND m.author = 'CUSTOMER' GROUP BY t.status ORDER BY t.status;
-- 8 to 12: staffing.
SELECT EXTRACT(HOUR FROM sent_at AT TIME ZONE {{'Europe/Paris'|'America/Chicago'|'Asia/Kolkata'}}) local_hour, COUNT(*), COUNT(DISTINCT agent_id)
FROM message WHERE NOT internal GROUP BY local_hour ORDER BY local_hour;
SELECT a.id, a.display_name, COUNT(*) solved, ROUND(AVG(CAST(t.rating AS DOUBLE)), 2) FROM ticket t JOIN agent a ON a.id = t.agent_id
WHERE t.solved_at IS NOT NULL AND a.active GROUP BY a.id, a.display_name HAVING COUNT(t.rating) >= {{2|3|4}} ORDER BY solved DESC, a.id LIMIT 20;
SELECT team, display_name, replies FROM (SELECT a.team, a.display_name, COUNT(*) replies, RANK() OVER (PARTITION BY a.team ORDER BY COUNT(*) DESC) place
FROM message m JOIN agent a ON a.id = m.agent_id GROUP BY a.team, a.id, a.display_name) r WHERE place <= {{3|4|5}} ORDER BY team, replies DESC, display_name;
SELECT a.team, MONTH(w.started_at) m, SUM(DATEDIFF('second', w.started_at, w.ended_at)) / 3600.0 worked,
SUM(CASE WHEN w.billable THEN w.hourly_rate * DATEDIFF('minute', w.started_at, w.ended_at) / 60 END) billed
FROM work_log w JOIN agent a ON a.id = w.agent_id WHERE w.started_at >= TIMESTAMP '2025-0{{1|2|3}}-01 00:00:00' GROUP BY a.team, m ORDER BY a.team, m;
SELECT DAYNAME(CAST(sent_at AS DATE)) day_name, author, COUNT(*), AVG(CHAR_LENGTH(body)) FROM message WHERE locale <> {{'ja'|'ru'|'es'}}
GROUP BY day_name, author ORDER BY day_name, author;
-- 13 to 19: what customers write.
SELECT m.id, t.subject, LEFT(m.body, 40), m.sent_at FROM message m JOIN ticket t ON t.id = m.ticket_id
WHERE UPPER(m.body) LIKE UPPER({{'%Rückerstattung%'|'%пароль%'|'%timeout%'}}) ORDER BY m.sent_at DESC, m.id LIMIT 30;
SELECT CASE WHEN LOWER(subject) LIKE '%invoice%' OR LOWER(subject) LIKE '%rechnung%' OR LOWER(subject) LIKE '%factura%' THEN 'billing'
WHEN LOWER(subject) LIKE '%password%' OR LOWER(subject) LIKE '%пароль%' THEN 'access' ELSE 'other' END topic, COUNT(*), AVG(rating)
FROM ticket WHERE priority >= {{0|1}} GROUP BY topic ORDER BY topic;
SELECT locale, QUARTER(sent_at) q, AVG(sentiment), STDDEV_SAMP(sentiment), COUNT(CASE WHEN sentiment < {{-0.5|-0.6|-0.7}} THEN 1 END) angry
FROM message WHERE author = 'CUSTOMER' GROUP BY locale, q ORDER BY locale, q;
SELECT LOWER(TRIM(requester_email)) email, COUNT(*) tickets, MAX(opened_at) FROM ticket GROUP BY LOWER(TRIM(requester_email))
HAVING COUNT(*) > {{3|4|5}} ORDER BY tickets DESC, email LIMIT 100;
SELECT <[REGEXP_SUBSTR(body, 'ERR-[0-9]+') ~ regexp_extract(body, 'ERR-[0-9]+')]> code, COUNT(DISTINCT ticket_id) tickets, MIN(sent_at) FROM message
WHERE body LIKE '%ERR-%' GROUP BY code ORDER BY tickets DESC, code LIMIT {{10|15|20}};
SELECT <[CAST((custom_fields)."module" AS VARCHAR) ~ CAST(custom_fields -> 'module' AS VARCHAR)]> area, COUNT(*),
SUM(CAST(<[CAST((custom_fields)."affectedUsers" AS VARCHAR) ~ custom_fields ->> 'affectedUsers']> AS INTEGER)) affected
FROM ticket WHERE status <> {{'CLOSED'|'SOLVED'}} GROUP BY area ORDER BY area;
SELECT <[REPLACE(CAST((metadata)."client"."os" AS VARCHAR), '"', '') ~ metadata ->> '$.client.os']> os, COUNT(*), SUM(attachment_bytes) / 1048576.0
FROM message WHERE metadata IS NOT NULL AND spam_score < {{0.7|0.8|0.9}} GROUP BY os ORDER BY os;
-- 20 to 25: accounts and billing.
WITH monthly AS (SELECT YEAR(issued_on) y, MONTH(issued_on) m, SUM(net * exchange_rate) revenue FROM invoice
WHERE state <> 'VOID' AND seats >= {{1|2|3}} GROUP BY YEAR(issued_on), MONTH(issued_on))
SELECT y, m, revenue, revenue / LAG(revenue) OVER (ORDER BY y, m) - 1 growth FROM monthly ORDER BY y, m;
SELECT o.country, i.currency, COUNT(*), SUM(i.net), SUM(ROUND(i.net * i.vat_rate, 2)) vat FROM invoice i JOIN organization o ON o.id = i.organization_id
WHERE i.issued_on BETWEEN DATE '2025-0{{1|4|7}}-01' AND DATE '2025-0{{3|6|9}}-30' GROUP BY o.country, i.currency ORDER BY o.country, i.currency;
SELECT o.id, o.name, COUNT(*), SUM(i.net * i.exchange_rate) owed, MAX(DATEDIFF('day', i.issued_on, DATE '2025-12-{{15|16|17}}')) oldest
FROM invoice i JOIN organization o ON o.id = i.organization_id WHERE i.paid_at IS NULL AND i.state = 'SENT' GROUP BY o.id, o.name ORDER BY owed DESC, o.id LIMIT 50;
SELECT o.name, o.edition, COUNT(DISTINCT t.id) tickets, COUNT(*) messages, AVG(m.sentiment) mood FROM organization o JOIN ticket t ON t.organization_id = o.id
JOIN message m ON m.ticket_id = t.id WHERE m.sent_at >= TIMESTAMP WITH TIME ZONE '2025-09-0{{1|2|3}} 00:00:00+00'
GROUP BY o.id, o.name, o.edition HAVING COUNT(*) >= 20 ORDER BY mood, o.name LIMIT 25;
SELECT o.edition, COUNT(*), SUM(o.monthly_fee), SUM(COALESCE(c.cost, 0)), AVG(COALESCE(c.cost, 0) / NULLIF(o.monthly_fee, 0)) FROM organization o
LEFT JOIN (SELECT t.organization_id, SUM(w.hourly_rate * DATEDIFF('minute', w.started_at, w.ended_at)) / 60 cost FROM work_log w JOIN ticket t ON t.id = w.ticket_id
WHERE w.started_at >= TIMESTAMP '2025-11-0{{1|2|3}} 00:00:00' GROUP BY t.organization_id) c ON c.organization_id = o.id GROUP BY o.edition ORDER BY o.edition;
SELECT EXTRACT(YEAR FROM o.signed_up_at) y, COUNT(*), SUM(o.monthly_fee) FROM organization o WHERE EXISTS (SELECT 1 FROM ticket t
WHERE t.organization_id = o.id AND t.rating <= 2 AND t.solved_at >= TIMESTAMP WITH TIME ZONE '2025-11-0{{1|2|3}} 00:00:00+00') GROUP BY y ORDER BY y;
-- 26 to 28: quality and exports.
SELECT FLOOR(escalation_risk * {{10|20}}) band, COUNT(*), AVG(CASE WHEN solved_at > due_at THEN 1.0 ELSE 0.0 END) late, AVG(rating) FROM ticket GROUP BY band ORDER BY band;
SELECT length_of_thread, COUNT(*), AVG(lasted) FROM (SELECT LEAST(COUNT(*), {{6|8|10}}) length_of_thread, DATEDIFF('hour', MIN(sent_at), MAX(sent_at)) lasted
FROM message WHERE NOT internal GROUP BY ticket_id) threads GROUP BY length_of_thread ORDER BY length_of_thread;
SELECT t.id, o.slug || '-' || t.ticket_number, t.subject, t.status, COALESCE(a.email, 'unassigned'),
<[FORMATDATETIME(t.solved_at, 'dd.MM.yyyy HH:mm', 'en', 'UTC') ~ strftime(t.solved_at, '%d.%m.%Y %H:%M')]>, t.rating
FROM ticket t JOIN organization o ON o.id = t.organization_id LEFT JOIN agent a ON a.id = t.agent_id
WHERE t.opened_at >= TIMESTAMP WITH TIME ZONE '2025-{{09|10|11}}-01 00:00:00+00' AND t.opened_at < TIMESTAMP WITH TIME ZONE '2025-{{09|10|11}}-15 00:00:00+00'
ORDER BY t.ticket_number;
