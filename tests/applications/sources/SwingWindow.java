import java.awt.Color;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.util.concurrent.CountDownLatch;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;

// Shows a window, clicks its button through the X server, and reads the new colour off the screen.
public class SwingWindow {
    static JFrame frame;

    public static void main(String[] args) throws Exception {
        CountDownLatch clicked = new CountDownLatch(1);
        SwingUtilities.invokeAndWait(() -> {
            frame = new JFrame("Window");
            JButton button = new JButton("<html><b>Click</b> \u0645\u0631\u062d\u0628\u0627");
            button.addActionListener(event -> {
                button.setBackground(Color.ORANGE);
                clicked.countDown();
            });
            frame.add(button);
            frame.setBounds(50, 50, 300, 200);
            frame.setVisible(true);
        });
        Robot robot = new Robot();
        robot.waitForIdle();
        Point corner = frame.getContentPane().getLocationOnScreen();
        robot.mouseMove(corner.x + 20, corner.y + 20);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        clicked.await();
        robot.waitForIdle();
        System.out.println(robot.getPixelColor(corner.x + 30, corner.y + 30));
        SwingUtilities.invokeAndWait(frame::dispose);
    }
}
