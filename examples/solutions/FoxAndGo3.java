import java.util.Arrays;

/** The largest independent set of white stones and empty cells, by bipartite matching. */
public class FoxAndGo3 {
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    private String[] board;
    private int n;
    private int[] stoneOf;

    public int maxEmptyCells(String[] board) {
        this.board = board;
        n = board.length;
        stoneOf = new int[n * n];
        Arrays.fill(stoneOf, -1);
        int empty = 0;
        for (int cell = 0; cell < n * n; cell++) {
            char content = board[cell / n].charAt(cell % n);
            if (content == '.' || (content == 'o' && !match(cell, new boolean[n * n]))) empty++;
        }
        return empty;
    }

    private boolean match(int stone, boolean[] seen) {
        for (int[] step : STEPS) {
            int row = stone / n + step[0], column = stone % n + step[1], cell = row * n + column;
            if (row < 0 || row >= n || column < 0 || column >= n) continue;
            if (board[row].charAt(column) != '.' || seen[cell]) continue;
            seen[cell] = true;
            if (stoneOf[cell] < 0 || match(stoneOf[cell], seen)) {
                stoneOf[cell] = stone;
                return true;
            }
        }
        return false;
    }
}
