import java.util.Locale;
import java.util.Scanner;

/** The model solution. Whatever it prints is what students' programs must. */
public final class Scores {
    private Scores() {}

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int total = 0;
        int count = 0;
        while (true) {
            System.out.print("Score (or done): ");
            String line = keyboard.nextLine();
            if (line.equals("done")) {
                break;
            }
            total += Integer.parseInt(line);
            count++;
        }
        if (count > 0) {
            System.out.printf(Locale.ROOT, "Average: %.1f%n", (double) total / count);
        } else {
            System.out.println("No scores.");
        }
    }
}
