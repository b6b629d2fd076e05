// Business code: reads CSV, checks it with exceptions, and ages invoices with java.time and BigDecimal.
import java.io.*;
import java.math.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class InvoiceLedger {
    static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("dd.MM.uuuu", Locale.ROOT);

    static final class Account {
        private final String region, name;

        Account(String region, String name) {
            this.region = Objects.requireNonNull(region);
            this.name = name;
        }

        @Override public boolean equals(Object other) {
            return other instanceof Account account && region.equals(account.region) && name.equals(account.name);
        }

        @Override public int hashCode() { return Objects.hash(region, name); }
    }

    record Invoice(Account account, LocalDate issued, BigDecimal amount) {
        Invoice {
            if (amount.signum() <= 0) throw new IllegalArgumentException("not a positive amount: " + amount);
        }

        static Invoice parse(String line) {
            String[] fields = line.split(",");
            return new Invoice(new Account(fields[0].trim(), fields[1].trim()), LocalDate.parse(fields[2], DAY), new BigDecimal(fields[3]));
        }

        LocalDate due() {
            LocalDate due = issued.plusDays(30);
            while (due.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0) due = due.plusDays(1);
            return due;
        }
    }

    public static void main(String[] args) throws IOException {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        String[] regions = {"north", "south", "east", "west"};
        Random random = new Random(41);
        StringWriter csv = new StringWriter();
        for (int i = 0; i < 14000 * scale; i++) {
            String day = LocalDate.of(2023, 1, 1).plusDays(random.nextInt(700)).format(DAY);
            String amount = random.nextInt(80) == 0 ? "n/a" : BigDecimal.valueOf(random.nextInt(500000) - 4000, 2).toPlainString();
            csv.write(String.join(",", regions[random.nextInt(4)], " firm " + random.nextInt(300), day, amount) + "\n");
        }

        Map<Account, BigDecimal> interest = new HashMap<>();
        SortedMap<YearMonth, BigDecimal> byMonth = new TreeMap<>();
        List<String> rejected = new ArrayList<>();
        try (BufferedReader in = new BufferedReader(new StringReader(csv.toString()))) {
            for (String line; (line = in.readLine()) != null; ) {
                try {
                    Invoice invoice = Invoice.parse(line);
                    long late = Math.max(0, ChronoUnit.DAYS.between(invoice.due(), LocalDate.of(2024, 12, 31)));
                    BigDecimal charge = invoice.amount().multiply(BigDecimal.valueOf(8 * late)).divide(BigDecimal.valueOf(36500), 2, RoundingMode.HALF_EVEN);
                    interest.merge(invoice.account(), charge, BigDecimal::add);
                    byMonth.merge(YearMonth.from(invoice.due()), invoice.amount(), BigDecimal::add);
                } catch (IllegalArgumentException e) {
                    rejected.add(line);
                }
            }
        }
        System.out.println(interest.size() + " accounts, most interest " + Collections.max(interest.values()) + ", " + rejected.size() + " rejected");
        System.out.println("busiest month " + Collections.max(byMonth.entrySet(), Map.Entry.comparingByValue()));
    }
}
