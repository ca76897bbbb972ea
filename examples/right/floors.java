// Pours on the first cell of every row segment, of which there are at most 1000.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int rows = Integer.parseInt(in.readLine().split(" ")[0]);
        StringBuilder out = new StringBuilder();
        for (int row = 1; row <= rows; row++) {
            String line = "x" + in.readLine();
            for (int at = line.indexOf("x."); at >= 0; at = line.indexOf("x.", at + 1)) {
                out.append(row).append(' ').append(at + 1).append('\n');
            }
        }
        System.out.print(out);
    }
}
