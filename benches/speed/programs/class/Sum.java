public class Sum {
    public int sum(int a, int b) {
        return a + b;
    }
}
