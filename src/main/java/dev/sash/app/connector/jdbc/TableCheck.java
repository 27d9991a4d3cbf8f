package dev.sash.app.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.connector.Location;
import dev.sash.app.connector.jdbc.Table.Column;
import dev.sash.app.model.UsageException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates a table that is missing, and refuses one that cannot take the job's rows. */
final class TableCheck {
    private static final int LEAST_VERSION = 15;
    private static final int MOST_NAME_BYTES = 63;

    /** A time that drops milliseconds counts as another type, since it could make one row of several windows. */
    private static final String COLUMNS = """
            SELECT attname,
                format_type(atttypid, CASE WHEN atttypid = 'timestamptz'::regtype AND atttypmod < 3 THEN atttypmod END),
                attnotnull, atthasdef OR attidentity <> ''
            FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
            """;

    private static final String UNIQUE_KEYS = """
            SELECT array_agg(attname::text), indnullsnotdistinct
            FROM pg_index JOIN pg_attribute
                ON attrelid = indrelid AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1])
            WHERE indrelid = to_regclass(?) AND indisunique AND indpred IS NULL AND indexprs IS NULL
            GROUP BY indexrelid, indnullsnotdistinct
            """;

    private record Existing(String type, boolean notNull, boolean hasDefault) {}

    private final Table table;
    private final Connection connection;

    private TableCheck(Table table, Connection connection) {
        this.table = table;
        this.connection = connection;
    }

    static void prepare(Table table, Database database, Location location) {
        String refusal = location + " cannot take the table " + table.quoted() + ": ";
        try (Connection connection = database.connect()) {
            List<String> faults = new TableCheck(table, connection).faults();
            if (!faults.isEmpty()) {
                throw new UsageException(refusal + String.join("; ", faults) + ".");
            }
        } catch (SQLException e) {
            throw new UsageException(
                    refusal + String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
        }
    }

    private List<String> faults() throws SQLException {
        if (connection.getMetaData().getDatabaseMajorVersion() < LEAST_VERSION) {
            return List.of("Sash needs PostgreSQL " + LEAST_VERSION + " or later");
        }
        List<String> faults = new ArrayList<>();
        // PostgreSQL would cut such a name short without a word.
        Stream.concat(table.name().stream(), table.columns().stream().map(Column::name))
                .filter(name -> name.isEmpty() || name.getBytes(UTF_8).length > MOST_NAME_BYTES)
                .forEach(name -> faults.add("the name '" + name + "' must have 1 to " + MOST_NAME_BYTES + " bytes"));
        if (!faults.isEmpty()) {
            return faults;
        }
        if (existingColumns().isEmpty()) {
            try (Statement create = connection.createStatement()) {
                create.execute(table.create());
            }
        }
        Map<String, Existing> existing = existingColumns();
        faults.addAll(columnFaults(existing));
        if (faults.isEmpty()) {
            faults.addAll(keyFaults(existing));
        }
        if (faults.isEmpty()) {
            // Deletes no row, but needs every permission.
            try (PreparedStatement trial = connection.prepareStatement("EXPLAIN " + table.query())) {
                table.statement(
                        trial, new TableChange(new Object[table.columns().size()], true));
                trial.execute();
            }
        }
        return faults;
    }

    private Map<String, Existing> existingColumns() throws SQLException {
        Map<String, Existing> columns = new LinkedHashMap<>();
        try (PreparedStatement query = connection.prepareStatement(COLUMNS)) {
            query.setString(1, table.quoted());
            ResultSet found = query.executeQuery();
            while (found.next()) {
                columns.put(
                        found.getString(1), new Existing(found.getString(2), found.getBoolean(3), found.getBoolean(4)));
            }
        }
        return columns;
    }

    private List<String> columnFaults(Map<String, Existing> existing) {
        List<String> faults = new ArrayList<>();
        Map<String, Existing> others = new LinkedHashMap<>(existing);
        for (Column column : table.columns()) {
            Existing found = others.remove(column.name());
            if (found == null) {
                faults.add("it has no column " + column.quoted() + " of type "
                        + column.type().sql());
            } else if (!column.type().fitsIn(found.type)) {
                faults.add(column.quoted() + " is " + found.type + ", but must be "
                        + column.type().sql());
            }
        }
        others.forEach((name, other) -> {
            if (other.notNull && !other.hasDefault) {
                faults.add("\"" + name + "\" needs a value, which this job does not give");
            }
        });
        return faults;
    }

    private List<String> keyFaults(Map<String, Existing> existing) throws SQLException {
        Set<String> key = table.key().stream().map(Column::name).collect(Collectors.toSet());
        Set<String> written = table.columns().stream().map(Column::name).collect(Collectors.toSet());
        // An ordinary unique key lets a row with a null in it be there twice.
        boolean nullable = table.key().stream()
                .filter(column -> column.type() == SqlType.TEXT)
                .map(column -> existing.get(column.name()))
                .anyMatch(column -> column != null && !column.notNull);
        List<String> faults = new ArrayList<>();
        boolean found = false;
        try (PreparedStatement query = connection.prepareStatement(UNIQUE_KEYS)) {
            query.setString(1, table.quoted());
            ResultSet keys = query.executeQuery();
            while (keys.next()) {
                List<String> unique = List.of((String[]) keys.getArray(1).getArray());
                found |= key.equals(Set.copyOf(unique)) && (keys.getBoolean(2) || !nullable);
                if (written.containsAll(unique) && !unique.containsAll(key)) {
                    faults.add("its unique key (" + String.join(", ", unique) + ") would refuse rows of this job");
                }
            }
        }
        if (!found) {
            faults.add("it needs the constraint " + table.uniqueConstraint());
        }
        return faults;
    }
}
