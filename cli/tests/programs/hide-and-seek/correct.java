import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

/** A correct solution that relies on its static fields starting anew. */
class Main {
    static Scanner in = new Scanner(System.in);
    static int n = Integer.parseInt(in.next());
    static int k = Integer.parseInt(in.next());
    static int[] seen = new int[2 * Math.max(n, k) + 3];
    static int[] ways = new int[seen.length];
    static Queue<Integer> queue = new ArrayDeque<>();

    public static void main(String[] args) {
        seen[n] = 1;
        ways[n] = 1;
        queue.add(n);
        while (!queue.isEmpty()) {
            int at = queue.poll();
            for (int to : new int[] {at - 1, at + 1, 2 * at}) {
                if (to < 0 || to >= seen.length) {
                    continue;
                }
                if (seen[to] == 0) {
                    seen[to] = seen[at] + 1;
                    queue.add(to);
                }
                if (seen[to] == seen[at] + 1) {
                    ways[to] += ways[at];
                }
            }
        }
        System.out.println(seen[k] - 1);
        System.out.println(ways[k]);
    }
}
