// options: -Djava.awt.headless=true
// Checks Java 2D and ImageIO, whose native libraries use JNI's critical regions and call back into Java.
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import javax.imageio.ImageIO;

public class Images {
    static int checksum(BufferedImage image) {
        return Arrays.hashCode(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()));
    }

    public static void main(String[] args) throws Exception {
        BufferedImage image = new BufferedImage(48, 32, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setPaint(new GradientPaint(0, 0, Color.RED, 48, 32, Color.BLUE));
        graphics.fillRect(0, 0, 48, 32);
        graphics.setColor(Color.WHITE);
        graphics.drawLine(0, 31, 47, 0);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.fillOval(8, 8, 20, 14);
        System.out.println(checksum(image));
        ImageIO.setUseCache(false);
        for (String format : new String[] {"png", "bmp", "jpeg"}) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            ImageIO.write(image, format, bytes);
            System.out.println(format + " " + checksum(ImageIO.read(new ByteArrayInputStream(bytes.toByteArray()))));
        }
    }
}
