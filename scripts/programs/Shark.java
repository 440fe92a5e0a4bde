import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

/** A correct solution to shark, as people usually write it. */
public class Shark {
    static final int[] DR = {-1, 0, 0, 1};
    static final int[] DC = {0, -1, 1, 0};
    static int n;
    static int[][] board;
    static int row;
    static int column;
    static int size = 2;
    static int meals;
    static int seconds;

    static boolean eat() {
        boolean[][] seen = new boolean[n][n];
        Queue<int[]> open = new ArrayDeque<>();
        open.add(new int[] {row, column, 0});
        seen[row][column] = true;
        int[] best = null;
        while (!open.isEmpty() && (best == null || open.peek()[2] == best[2])) {
            int[] at = open.poll();
            int fish = board[at[0]][at[1]];
            if (fish > 0 && fish < size && (best == null || at[0] * n + at[1] < best[0] * n + best[1])) {
                best = at;
            }
            for (int d = 0; d < 4; d++) {
                int y = at[0] + DR[d];
                int x = at[1] + DC[d];
                if (y >= 0 && x >= 0 && y < n && x < n && !seen[y][x] && board[y][x] <= size) {
                    seen[y][x] = true;
                    open.add(new int[] {y, x, at[2] + 1});
                }
            }
        }
        if (best == null) {
            return false;
        }
        row = best[0];
        column = best[1];
        seconds += best[2];
        board[row][column] = 0;
        if (++meals == size) {
            size++;
            meals = 0;
        }
        return true;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(in.readLine());
        board = new int[n][n];
        for (int r = 0; r < n; r++) {
            StringTokenizer cells = new StringTokenizer(in.readLine());
            for (int c = 0; c < n; c++) {
                board[r][c] = Integer.parseInt(cells.nextToken());
                if (board[r][c] == 9) {
                    row = r;
                    column = c;
                    board[r][c] = 0;
                }
            }
        }
        boolean hasEaten = true;
        while (hasEaten) {
            hasEaten = eat();
        }
        System.out.println(seconds);
    }
}
