import { expect, test } from "../support/project";

const files = {
  "go.mod": "module example.test/shop\n\ngo 1.18\n",
  "shop.go": `package shop

func Cost(weights []int) int {
	if weights[0] > 10 { return weights[0]*3 + 1 }
	return 5
}
func Spin() {
	for Cost([]int{1}) > 0 {}
}
`,
  "shop_test.go": `package shop

import "testing"

func TestTable(t *testing.T) {
	for name, row := range map[string][]int{"light (1)": {1, 5}, "heavy|11": {11, 33}} {
		t.Run(name, func(t *testing.T) {
			if got := Cost(row); got != row[1] { t.Errorf("got %d", got) }
		})
	}
}
func TestPanic(t *testing.T) { Cost(nil) }
func TestHang(t *testing.T)  { Spin() }
func TestSkip(t *testing.T)  { t.Skip() }
`,
  "cart/data.txt": "",
  "cart/cart_test.go": `package cart

import ("os"; "testing"; "example.test/shop")

func TestTable(t *testing.T) {
	if _, err := os.Stat("data.txt"); err != nil || shop.Cost([]int{1}) != 5 { t.Fail() }
}
`,
};

test("go test: subtests, a panic and a hang, across packages", async ({ project }) => {
  project.write(files);
  const before = project.files();
  const { code, tests, messages } = await project.collect(["go", "test", "-coverprofile", "c.out", "./..."], "--timeout=3");
  expect(tests).toEqual({
    "example.test/shop/cart::TestTable": "pass 3 4 5",
    "example.test/shop::TestHang": "fail 3 4 5 7 8",
    "example.test/shop::TestPanic": "fail 3 4",
    "example.test/shop::TestSkip": "skip",
    "example.test/shop::TestTable/heavy|11": "fail 3 4",
    "example.test/shop::TestTable/light_(1)": "pass 3 4 5",
  });
  expect(code).toBe(0);
  expect(messages["example.test/shop::TestPanic"]).toMatch(/index out of range[^]*shop.go:4/);
  expect(project.files()).toEqual(before);

  const filtered = await project.collect(["go", "test", "-run", "Table/heavy", "."]);
  expect(Object.keys(filtered.tests)).toEqual(["example.test/shop::TestTable/heavy|11"]);
  expect(filtered.first).toEqual(["shop.go:3", "shop.go:4"]);

  project.write({ "shop.go": "package shop\nfunc Cost() int { return missing }\n" });
  expect((await project.collect(["go", "test", "./..."])).errors).toMatch(/undefined: missing[^]*no test was seen to run. Its last output is above.\n$/);
});
