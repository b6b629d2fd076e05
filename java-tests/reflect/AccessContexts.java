// Checks the access control context that JDK 17 and 21 read from the stack. Later JDKs have a fixed one.
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.PropertyPermission;
import javax.security.auth.Subject;

@SuppressWarnings("removal")
public class AccessContexts {
    static String may(java.security.Permission permission) {
        try {
            AccessController.checkPermission(permission);
            return "granted";
        } catch (SecurityException e) {
            return "denied";
        }
    }

    static Object currentSubject() {
        try {
            return Subject.getSubject(AccessController.getContext());
        } catch (UnsupportedOperationException e) {
            return null;
        }
    }

    public static void main(String[] args) {
        var write = new PropertyPermission("user.home", "write");
        System.out.println(may(write) + " " + may(new RuntimePermission("exitVM.0")));
        System.out.println(AccessController.doPrivileged((PrivilegedAction<String>) () -> may(write)));
        Subject subject = new Subject();
        System.out.println(Subject.doAs(subject, (PrivilegedAction<Object>) AccessContexts::currentSubject) == subject);
        System.out.println(currentSubject());
    }
}
