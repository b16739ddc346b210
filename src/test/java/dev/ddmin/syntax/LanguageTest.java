package dev.ddmin.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          bug.i      | x                              | c
          BUG.II     | x                              | cpp
          a.h        | int f(void);                   | c
          a.h        | template <class T> struct s;   | cpp
          Main.JAVA  | x                              | java
          a.txt      | int main() { return 0; }       | none
          a.xml      | <html>                         | none
          a.py       | int main() { return 0; }       | python
          crash-1    | int main() { return 0; }       | c
          crash-1    | std::vector<int> v;            | cpp
          crash-1    | import java.util.List;         | java
          crash-1    | def f(x):                      | python
          crash-1    | const a = 1;                   | javascript
          crash-1    | let a: number = 1;             | typescript
          crash-1    | fn main() {}                   | rust
          crash-1    | package main                   | go
          crash-1    | [{"a": 1}]                     | json
          crash-1    | <!DOCTYPE html>                | html
          crash-1    | p { color: red; }              | css
          crash-1    | create table t (a);            | sql
          crash-1    | #!/bin/sh                      | bash
          crash-1    | %YAML 1.2                      | yaml
          a.rb       | x                              | ruby
          a.php      | <html>                         | php
          A.cs       | x                              | csharp
          a.kts      | x                              | kotlin
          a.swift    | x                              | swift
          a.lua      | x                              | lua
          a.tsx      | x                              | tsx
          crash-1    | def full?(shelf)               | ruby
          crash-1    | class Shelf < Base             | ruby
          crash-1    | <?php function f() {}          | php
          crash-1    | using System.Linq;             | csharp
          crash-1    | public static void Main() {    | csharp
          crash-1    | public static void main() {    | java
          crash-1    | using namespace std;           | cpp
          crash-1    | fun main() {                   | kotlin
          crash-1    | import kotlin.math.min         | kotlin
          crash-1    | import Foundation              | swift
          crash-1    | import os                      | python
          crash-1    | func f(a: Int) -> Int {        | swift
          crash-1    | func f(a int) int {            | go
          crash-1    | local function f()             | lua
          crash-1    | [12:00] INFO the server is up  | none
          """)
  void isChosenByNameThenContent(String file, String content, String language) {
    assertThat(Language.detect(file, Bytes.utf8(content))).hasToString(language);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n",
        " ",
        "a",
        "public final ",
        "type a",
        "[ ",
        "fun a(",
        "var func a(",
        " do |a"
      })
  void isNoneForALongRunOfAnything(String piece) {
    assertThat(Language.detect("crash-1", Bytes.utf8(piece.repeat(20_000)))).hasToString("none");
  }
}
