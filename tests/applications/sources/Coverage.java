import java.io.File;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.csv.CSVFormatter;

/** Usage: Coverage EXEC_FILE CLASSES. Prints JaCoCo's report as CSV. */
public class Coverage {
    public static void main(String[] args) throws Exception {
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new File(args[0]));
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(loader.getExecutionDataStore(), coverage).analyzeAll(new File(args[1]));
        IReportVisitor report = new CSVFormatter().createVisitor(System.out);
        report.visitInfo(loader.getSessionInfoStore().getInfos(), loader.getExecutionDataStore().getContents());
        report.visitBundle(coverage.getBundle("report"), null);
        report.visitEnd();
    }
}
