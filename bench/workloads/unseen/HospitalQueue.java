// A discrete-event simulation: abstract classes, listeners, enum maps and a priority queue of events.
import java.util.*;

public class HospitalQueue {
    enum Ward {
        TRIAGE(4, 5), SCAN(3, 9), SURGERY(2, 22), PHARMACY(2, 3);

        final int staff, minutes;

        Ward(int staff, int minutes) {
            this.staff = staff;
            this.minutes = minutes;
        }
    }

    static class Patient {
        int number, urgency;
        double arrived;
        final Queue<Ward> plan = new ArrayDeque<>();
    }

    interface Listener {
        void discharged(Patient patient, double time);
    }

    abstract class Event implements Comparable<Event> {
        final double time;

        Event(double delay) { time = now + delay; }

        abstract void happen();

        public int compareTo(Event other) { return Double.compare(time, other.time); }
    }

    class Arrival extends Event {
        Arrival() { super(random.nextDouble() * 5); }

        void happen() {
            Patient patient = new Patient();
            patient.number = ++admitted;
            patient.urgency = random.nextInt(3);
            patient.arrived = now;
            for (Ward ward : Ward.values()) if (ward == Ward.TRIAGE || random.nextInt(ward.minutes + 2) < 4) patient.plan.add(ward);
            route(patient);
            events.add(new Arrival());
        }
    }

    class Treated extends Event {
        final Patient patient;
        final Ward ward;

        Treated(Patient patient, Ward ward) {
            super(ward.minutes * (0.5 + random.nextDouble()));
            this.patient = patient;
            this.ward = ward;
        }

        void happen() {
            busy.merge(ward, -1, Integer::sum);
            serve(ward);
            route(patient);
        }
    }

    final Random random = new Random(31);
    final PriorityQueue<Event> events = new PriorityQueue<>();
    final Map<Ward, Integer> busy = new EnumMap<>(Ward.class);
    final Map<Ward, TreeSet<Patient>> waiting = new EnumMap<>(Ward.class);
    final List<Listener> listeners = new ArrayList<>();
    double now;
    int admitted;

    void route(Patient patient) {
        Ward ward = patient.plan.poll();
        if (ward == null) {
            listeners.forEach(listener -> listener.discharged(patient, now));
            return;
        }
        waiting.computeIfAbsent(ward, w -> new TreeSet<>(Comparator.<Patient>comparingInt(p -> -p.urgency).thenComparingInt(p -> p.number)))
                .add(patient);
        serve(ward);
    }

    void serve(Ward ward) {
        if (busy.getOrDefault(ward, 0) < ward.staff && !waiting.get(ward).isEmpty()) {
            busy.merge(ward, 1, Integer::sum);
            events.add(new Treated(waiting.get(ward).pollFirst(), ward));
        }
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        HospitalQueue hospital = new HospitalQueue();
        DoubleSummaryStatistics stays = new DoubleSummaryStatistics();
        int[] byUrgency = new int[3];
        hospital.listeners.add((patient, time) -> stays.accept(time - patient.arrived));
        hospital.listeners.add((patient, time) -> byUrgency[patient.urgency]++);
        hospital.events.add(hospital.new Arrival());
        while (hospital.admitted < 45000 * scale) {
            Event event = hospital.events.poll();
            hospital.now = event.time;
            event.happen();
        }
        System.out.printf(Locale.ROOT, "%s discharged, mean stay %.3f, longest %.3f%n", Arrays.toString(byUrgency), stays.getAverage(), stays.getMax());
    }
}
