import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

public class TomcatServer extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().println(request.getRequestURI() + " " + request.getSession().isNew());
    }

    public static void main(String[] args) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("", new File("").getAbsolutePath());
        Tomcat.addServlet(context, "echo", new TomcatServer()).addMapping("/*");
        tomcat.start();
        for (int i = 0; i < 50; i++) {
            URI page = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/page" + i);
            page.toURL().openStream().transferTo(System.out);
        }
        tomcat.stop();
        tomcat.destroy();
    }
}
