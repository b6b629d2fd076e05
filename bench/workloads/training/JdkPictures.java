// The JDK's geometry, rasters and image formats.
import java.awt.*;
import java.awt.geom.*;
import java.awt.image.*;
import java.io.*;
import java.util.Random;
import javax.imageio.ImageIO;

public class JdkPictures {
    public static void main(String[] args) throws Exception {
        System.setProperty("java.awt.headless", "true");
        Random random = new Random(1);
        BufferedImage image = new BufferedImage(300, 300, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        Area area = new Area();
        for (int i = 0; i < 150; i++) {
            int[] at = random.ints(8, 0, 300).toArray();
            Shape curve = new CubicCurve2D.Double(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]);
            graphics.setStroke(new BasicStroke(1 + i % 5, i % 3, i % 3, 4, i % 2 == 0 ? new float[] {5, 3} : null, 0));
            graphics.setPaint(i % 3 == 0 ? new GradientPaint(0, 0, Color.RED, at[0], 99, Color.BLUE)
                    : new RadialGradientPaint(at[0], at[1], 90, new float[] {0, 1}, new Color[] {Color.GREEN, Color.getHSBColor(i / 99f, 1, 1)}));
            graphics.draw(curve);
            graphics.fill(curve);
            if (i < 25)
                area.exclusiveOr(new Area(curve));
        }
        System.out.println(area.getBounds());
        for (String format : new String[] {"png", "gif", "bmp", "tiff"}) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ImageIO.write(image, format, out);
            int[] pixels = ImageIO.read(new ByteArrayInputStream(out.toByteArray())).getRGB(0, 0, 300, 300, null, 0, 300);
            System.out.println(format + " " + java.util.Arrays.hashCode(pixels));
        }
    }
}
