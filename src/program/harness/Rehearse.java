package casejudge;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StreamTokenizer;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Does what most solutions do, so that the classes it loads can be archived for all of them. */
public final class Rehearse {
    int[] sorted(int[] values, List<List<Integer>> unused) {
        Arrays.sort(values);
        return values;
    }

    public static void main(String[] unused) throws Exception {
        new Scanner(System.in).hasNext();
        Scanner scanner = new Scanner("1 2 0.5 word\n");
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %d %.3f %s%n", scanner.nextInt(), scanner.nextLong(), scanner.nextDouble(), scanner.nextLine());
        out.println(new StreamTokenizer(reader).nextToken() + new StringTokenizer("a b").nextToken());
        List<Integer> numbers = Arrays.stream("2 1".split("\\s+")).mapToInt(Integer::parseInt).boxed().collect(Collectors.toList());
        numbers.sort(Comparator.comparingInt(number -> -number));
        out.println(List.of(new TreeSet<>(numbers), new PriorityQueue<>(numbers), new ArrayDeque<>(numbers)));
        out.println(BigInteger.TEN.pow(new Random().nextInt(2)));
        out.flush();
        String[] wanted = {Rehearse.class.getName(), "returns", "sorted:int[]:int[]:int[][]"};
        Call.answer(Rehearse.class.getClassLoader(), wanted, new byte[] {'a', 0, 0, 0, 0, 'a', 0, 0, 0, 0});
    }
}
