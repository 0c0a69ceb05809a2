import { execFileSync } from "node:child_process";

import { expect, test } from "../support/project";

const files = {
  "src/main/java/shop/Shop.java": `package shop;
class Shop {
    static int cost(int weight) {
        if (weight > 10) {
            return weight * 3 + 1;
        }
        return 5;
    }
    static void spin() {
        while (cost(1) > 0) {}
    }
}
`,
  "src/test/java/shop/OldTest.java": `package shop;
import org.junit.*;
public class OldTest {
    @Test public void light() { Assert.assertEquals(5, Shop.cost(1)); }
    @Test public void heavy() { Assert.assertEquals(33, Shop.cost(11)); }
    @Test public void assumed() { Assume.assumeTrue(false); }
    public static class Broken {
        @BeforeClass public static void setUp() { throw new IllegalStateException("\\"" + Shop.cost(12)); }
        @Test public void never() {}
    }
    public static class Hang { @Test public void spin() { Shop.spin(); } }
    public static class Exit { @Test public void exit() { System.exit(Shop.cost(11)); } }
}
`,
  "src/test/java/shop/NewTest.java": `package shop;
import org.junit.jupiter.api.*;
class NewTest {
    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({"1, 5", "11, 33"})
    void cost(int weight, int price) { Assertions.assertEquals(price, Shop.cost(weight)); }
    @Nested class Inner { @Test void light() { Shop.cost(2); } }
}
`,
};

const java = ["java", "-cp", `classes:${process.env.JAVA_LIBRARIES}`];
const junit4 = [...java, "org.junit.runner.JUnitCore"];
const old = { "shop.OldTest#assumed": "skip", "shop.OldTest#heavy": "fail 4 5", "shop.OldTest#light": "pass 4 7" };

test.beforeEach(({ project }) => {
  expect(process.env.JAVA_LIBRARIES, "the class path of JUnit and JaCoCo, from `cargo xtask test`").toBeTruthy();
  project.write(files);
  execFileSync("javac", [...java.slice(1), "-d", "classes", ...Object.keys(files)], { cwd: project.folder });
});

test("JUnit 4, with a class whose set-up fails", async ({ project }) => {
  const { first, tests, messages } = await project.collect([...junit4, "shop.OldTest", "shop.OldTest$Broken"]);
  expect(tests).toEqual({ ...old, "shop.OldTest$Broken": "fail 4 5" });
  expect(first).toEqual(["src/main/java/shop/Shop.java:5"]);
  expect(messages["shop.OldTest$Broken"]).toMatch(/IllegalStateException: "37\s+at shop.OldTest\$Broken.setUp\(OldTest.java:8\)/);
});

test("JUnit 5, which runs JUnit 4's tests too", async ({ project }) => {
  const launcher = "org.junit.platform.console.ConsoleLauncher";
  const { tests } = await project.collect([...java, launcher, "-c", "shop.NewTest", "-c", "shop.OldTest"]);
  expect(tests).toEqual({
    ...old,
    "shop.NewTest#cost(int, int)[1]": "pass 4 7",
    "shop.NewTest#cost(int, int)[2]": "fail 4 5",
    "shop.NewTest$Inner#light": "pass 4 7",
  });
});

test("a hang and System.exit keep their coverage and stack", async ({ project }) => {
  const hang = await project.collect([...junit4, "shop.OldTest$Hang"], "--timeout=3");
  expect(hang.tests).toEqual({ "shop.OldTest$Hang#spin": "fail 4 7 10" });
  expect(hang.messages["shop.OldTest$Hang#spin"]).toContain("shop.Shop.spin(Shop.java:10)");
  expect(hang.errors).toMatch(/ran out of time[^]*the tests after it are missing/);
  expect((await project.collect([...junit4, "shop.OldTest$Exit"])).tests).toEqual({ "shop.OldTest$Exit#exit": "fail 4 5" });
});

test("without JaCoCo, it says how to get it", async ({ project }) => {
  project.env.JACOCO_JARS = project.temporary;
  expect((await project.collect(junit4)).errors).toMatch(/JaCoCo is needed.*mvn dependency:get/);
});
