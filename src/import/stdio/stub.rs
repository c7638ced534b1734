//! The program that a contestant starts from, where the input is standard input.

use crate::import::StubLanguage;

/// Source code that compiles, sets up the language's quick way to read, and prints nothing.
pub fn stub(language: StubLanguage) -> &'static str {
    match language {
        StubLanguage::Cpp => CPP,
        StubLanguage::Java => JAVA,
        StubLanguage::Python => PYTHON,
        StubLanguage::Rust => RUST,
    }
}

const CPP: &str = "\
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
";

const JAVA: &str = "\
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);

        out.flush();
    }
}
";

const PYTHON: &str = "\
import sys


def main() -> None:
    read_line = sys.stdin.readline


main()
";

const RUST: &str = "\
fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
}
";
