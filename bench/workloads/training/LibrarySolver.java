// A search for a solution of random clauses, by Sat4j.
// jars: org.sat4j.core.jar
import java.util.Random;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.specs.ISolver;

public class LibrarySolver {
    public static void main(String[] args) throws Exception {
        Random random = new Random(1);
        ISolver solver = SolverFactory.newDefault();
        for (int i = 0; i < 820; i++)
            solver.addClause(new VecInt(random.ints(3, 1, 191).map(variable -> random.nextBoolean() ? variable : -variable).toArray()));
        System.out.println(solver.isSatisfiable());
    }
}
