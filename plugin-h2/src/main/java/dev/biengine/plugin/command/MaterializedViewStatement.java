package dev.biengine.plugin.command;

import dev.biengine.parser.statement.ViewStatement;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import java.util.Locale;
import java.util.stream.IntStream;
import org.h2.api.ErrorCode;
import org.h2.command.ddl.CreateView;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.table.TableType;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** Runs the statements on materialized views. Those on one of H2's own go to H2. */
final class MaterializedViewStatement extends EngineStatement {
    private final ViewStatement statement;

    MaterializedViewStatement(SessionLocal session, String sql, ViewStatement statement) {
        super(session, sql);
        this.statement = statement;
    }

    @Override
    public long update() {
        Schema schema = schemaOf(statement.name());
        Table existing = schema.findTableOrView(session, statement.name().name());
        if (statement instanceof ViewStatement.Create create) {
            create(create, schema, existing);
        } else if (statement instanceof ViewStatement.Alter alter) {
            alter(alter, existing);
        } else if (statement instanceof ViewStatement.Drop drop) {
            String kind = MaterializedView.of(existing) != null ? "VIEW " : "MATERIALIZED VIEW ";
            inH2("DROP " + kind + (drop.ifExists() ? "IF EXISTS " : "")
                    + statement.name().sql());
        } else {
            refresh(existing);
        }
        Accelerator accelerator = DatabaseState.of(getDatabase()).accelerator();
        if (accelerator != null) {
            accelerator.views().followCatalog();
        }
        return 0;
    }

    private void create(ViewStatement.Create create, Schema schema, @Nullable Table existing) {
        session.getUser().checkSchemaOwner(schema);
        if (create.orReplace() && isH2s(existing)) {
            inH2("CREATE OR REPLACE MATERIALIZED VIEW " + statement.name().sql() + " AS " + create.query());
        } else if (existing == null || (create.orReplace() && MaterializedView.of(existing) != null)) {
            define(create, schema);
        } else if (!create.ifNotExists()) {
            throw DbException.get(
                    ErrorCode.VIEW_ALREADY_EXISTS_1, statement.name().name());
        }
    }

    private void define(ViewStatement.Create create, Schema schema) {
        if (!(session.prepare(create.query()) instanceof Query query)) {
            throw DbException.getSyntaxError(create.query(), 0, "a query");
        }
        for (String column : create.layoutColumns()) {
            if (IntStream.range(0, query.getColumnCount())
                    .mapToObj(index -> query.getExpressions().get(index).getAlias(session, index))
                    .noneMatch(label -> getDatabase().equalsIdentifiers(label, column))) {
                throw DbException.get(ErrorCode.COLUMN_NOT_FOUND_1, column);
            }
        }
        CreateView definition = (CreateView)
                session.prepare("CREATE OR REPLACE VIEW " + statement.name().sql() + " AS " + create.query());
        definition.setOrReplace(create.orReplace());
        definition.setComment(MaterializedView.comment(create.options()));
        definition.update();
        session.commit(true);
        MaterializedView view = MaterializedView.of(
                schema.findTableOrView(session, statement.name().name()));
        if (view != null && create.options().enableRefresh()) {
            // A failure shows in MATERIALIZED_VIEWS; the view answers all the same.
            tryToRefresh(view);
        }
    }

    private void alter(ViewStatement.Alter alter, @Nullable Table existing) {
        if (existing == null && alter.ifExists()) {
            return;
        }
        MaterializedView owned = owned(existing);
        TableView view = owned.view();
        getDatabase().checkWritingAllowed();
        view.setComment(Comments.withFirstLine(
                view.getComment(), MaterializedView.comment(owned.options().with(alter.options()))));
        getDatabase().updateMeta(session, view);
        view.setModified();
    }

    private void refresh(@Nullable Table existing) {
        if (isH2s(existing)) {
            inH2("REFRESH MATERIALIZED VIEW " + statement.name().sql());
            return;
        }
        FallbackReason failure = tryToRefresh(owned(existing));
        if (failure != null) {
            throw Errors.of(
                    ErrorCode.FEATURE_NOT_SUPPORTED_1,
                    "The view " + statement.name().sql() + " cannot be refreshed. " + failure);
        }
    }

    /** Without a reservation there are no contents, and the view is current. */
    private @Nullable FallbackReason tryToRefresh(MaterializedView view) {
        Accelerator accelerator = DatabaseState.of(getDatabase()).accelerator();
        return accelerator == null ? null : accelerator.views().refresh(view, this);
    }

    private MaterializedView owned(@Nullable Table existing) {
        MaterializedView view = MaterializedView.of(existing);
        if (view == null) {
            throw DbException.get(ErrorCode.VIEW_NOT_FOUND_1, statement.name().name());
        }
        session.getUser().checkSchemaOwner(view.view().getSchema());
        return view;
    }

    private static boolean isH2s(@Nullable Table existing) {
        return existing != null && existing.getTableType() == TableType.MATERIALIZED_VIEW;
    }

    private void inH2(String sql) {
        Statements.prepareInH2(session, sql, null).update();
    }

    /** A refresh changes nothing that is stored, so it leaves the open transaction alone. */
    @Override
    public boolean isTransactional() {
        return statement instanceof ViewStatement.Refresh;
    }

    @Override
    String statementType() {
        return statement.getClass().getSimpleName().toUpperCase(Locale.ROOT) + "_MATERIALIZED_VIEW";
    }
}
