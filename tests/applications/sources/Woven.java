import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;

/** AspectJ's weaver adds the advice as this class is loaded. */
public class Woven {
    @Aspect
    public static class Doubling {
        @Around("execution(int Woven.answer(..))")
        public Object twice(ProceedingJoinPoint call) throws Throwable {
            System.out.println("around " + call.getSignature());
            return 2 * (Integer) call.proceed();
        }
    }

    static int answer() { return 21; }

    public static void main(String[] args) { System.out.println(answer()); }
}
