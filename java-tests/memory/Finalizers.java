// Checks that finalizers run once, can revive an object, see what it refers to, and come between weak and phantom references.
import java.lang.ref.*;
import java.util.concurrent.Semaphore;

public class Finalizers {
    static final Semaphore finalized = new Semaphore(0);
    static volatile Mortal revived;

    static class Mortal implements Cloneable {
        final StringBuilder text = new StringBuilder("intact");

        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            revived = this;
            finalized.release();
            throw new IllegalStateException("is ignored");
        }

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static void collectUntilFinalized(int count) throws InterruptedException {
        while (!finalized.tryAcquire(count, 10, java.util.concurrent.TimeUnit.MILLISECONDS)) System.gc();
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Mortal mortal = new Mortal();
        WeakReference<Object> weak = new WeakReference<>(mortal);
        PhantomReference<Object> phantom = new PhantomReference<>(mortal, queue);
        mortal = null;
        collectUntilFinalized(1);
        System.out.println(revived.text + " " + weak.get() + " " + phantom.refersTo(revived) + " " + queue.poll());

        revived = null;
        while (queue.remove(10) != phantom) System.gc();
        System.out.println("finalized again: " + (revived != null));

        new Mortal().copy();
        collectUntilFinalized(2);
        System.out.println("the clone was finalized too");
    }
}
