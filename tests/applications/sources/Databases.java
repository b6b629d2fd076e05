import java.sql.DriverManager;

// HSQLDB is Java; SQLite is reached through JNI.
public class Databases {
    public static void main(String[] args) throws Exception {
        for (String url : new String[] {"jdbc:hsqldb:file:data;shutdown=true", "jdbc:sqlite:data.db"}) {
            try (var connection = DriverManager.getConnection(url); var statement = connection.createStatement()) {
                connection.setAutoCommit(false);
                statement.execute("create table sales(id int primary key, city varchar(20))");
                var insert = connection.prepareStatement("insert into sales values(?, ?)");
                for (int i = 0; i < 2000; i++) {
                    insert.setInt(1, i);
                    insert.setString(2, "city" + i % 3);
                    insert.execute();
                }
                connection.commit();
                var rows = statement.executeQuery("select city, sum(id) from sales group by city order by city");
                while (rows.next()) System.out.println(rows.getString(1) + " " + rows.getLong(2));
            }
        }
    }
}
