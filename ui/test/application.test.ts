import assert from "node:assert/strict";
import { test } from "node:test";
import { label, spot, written } from "./canvas";
import { settled } from "./session";
import { accessible, follow, go, lists, markedLine, says, visit } from "./visit";

const prices = "def price(order):\n    return 1\n";
const orders = {
  "requirements.txt": "fastapi\ncelery\njinja2\nrequests\npytest\n",
  "pytest.ini": "[pytest]\n",
  "shop/prices.py": prices,
  "shop/tasks.py": "from celery import shared_task\n@shared_task\ndef send_receipt():\n    pass\n",
  "shop/templates/done.html": "{% block body %}{{ total }}{% endblock %}\n",
  "shop/app.py": `from fastapi import Depends, FastAPI
from fastapi.templating import Jinja2Templates
from shop.prices import price
from shop.tasks import send_receipt
app = FastAPI()
templates = Jinja2Templates(directory="shop/templates")
def signed_in():
    pass
def settle():
    send_receipt.delay()
@app.post("/orders/new", dependencies=[Depends(signed_in)])
def create():
    settle()
    total = price(None)
    return templates.TemplateResponse("done.html", {"total": total})
@app.post("/orders/old")
def archive():
    pass
@app.get("/a&lt;b")
def health():
    pass
`,
  "kiosk/buy.py":
    'import requests\ndef buy():\n    requests.post("http://localhost/orders/new")\ndef guess(which):\n    requests.post(f"http://localhost/orders/{which.name}")\n',
  "tests/test_orders.py":
    'from fastapi.testclient import TestClient\nfrom shop.app import app\ndef test_create():\n    TestClient(app).post("/orders/new")\n',
};

test("an application", async (t) => {
  const { page, write, git } = await visit(t, orders, "#view=routes");
  const paths = () => page.locator(".route > span:first-of-type").allTextContents();

  await t.test("routes are listed by prefix, with handler, clients and tests", async () => {
    await says(page, "#table tbody", /^.orders2POST .orders.newcreate shop.app.py:121 \+1 possible1POST .orders.oldarchive.*none$/);
    assert.deepEqual(await paths(), ["/a&lt;b", "/orders/new", "/orders/old"]);
    await accessible(page);
  });

  await t.test("routes can be searched, and narrowed to those that no test reaches", async () => {
    await page.click("#untested");
    await settled(page);
    assert.deepEqual(await paths(), ["/a&lt;b", "/orders/old"]);
    await page.fill("#filter", "arch");
    await says(page, "#route-counts", "1 route ·");
    assert.deepEqual(await paths(), ["/orders/old"]);
    await go(page, "view=routes");
  });

  await t.test("a route's flow runs from left to right, and what is possible looks different", async () => {
    await page.locator(".route").first().focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await says(page, "#flow h2", "POST /orders/new");
    await says(page, ".route:focus", "/orders/new");
    const columns = await page
      .locator("#flow .columns section")
      .evaluateAll((all) =>
        all
          .toSorted((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
          .map((column) => [...column.querySelectorAll(".name")].map((name) => name.textContent).join()),
      );
    assert.deepEqual(columns, [
      "buy,guess,test_create",
      "signed_in",
      "create",
      "settle,price",
      "done.html,shop.tasks.send_receipt",
      "send_receipt",
    ]);
    const border = (name: string) =>
      page
        .locator(".step", { hasText: name })
        .first()
        .evaluate((step) => getComputedStyle(step).borderStyle);
    assert.deepEqual([await border("guess"), await border("signed_in")], ["dashed", "solid"]);
    await accessible(page);
  });

  await t.test("each step opens its source", async () => {
    for (const [column, step, line] of [
      ["Clients and tests", "buy", 'requests.post("http://localhost/orders/new")'],
      ["Middleware", "signed_in", "def signed_in():"],
      ["Calls", "price", "def price(order):"],
      ["Which runs", "send_receipt", "def send_receipt():"],
    ] as const) {
      await follow(page, column, step);
      assert.equal(await markedLine(page), line);
    }
    await follow(page, "Leads to", "done.html");
    await lists(page, "Source", /block body/);
  });

  await t.test("changes follow the working tree: what changed, what is broken, the routes and the tests", async () => {
    await page.keyboard.press("c");
    await says(page, "#findings", "No changes since HEAD");
    write("shop/prices.py", prices.replace("order", "order, tax"));
    await lists(page, "Changed", /price.*signature changed/);
    await lists(page, "Affected routes", /POST .orders.new/);
    await lists(page, "Tests", /test_create/);
    await written(page, "POST /orders/new");
    await settled(page);
    assert.ok((await label(page, "app.py")) && (await label(page, "prices.py")) && (await spot(page, "--dead")));
    await page.getByRole("button", { name: "Copy" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^pytest .*test_orders.py::test_create$/);
    await follow(page, "Broken", /create.*shop.app.py:14.*tax/);
    assert.equal(await markedLine(page), "total = price(None)");
    await accessible(page);
  });

  await t.test("the base is the user's choice, and only ever a revision", async () => {
    const compare = async (base: string, answer: RegExp) => {
      await page.fill("#base", base);
      await page.press("#base", "Enter");
      await says(page, "#findings", answer);
    };
    git("commit", "-qam", "Second");
    await says(page, "#findings", "No changes since HEAD");
    await compare("--output=stray", /starts with a dash/);
    await compare("nowhere", /git knows no commit "nowhere"/);
    await compare("HEAD~1", /1 file changed since HEAD~1/);
    assert.equal(String(git("status", "--porcelain")), "");
  });

  await t.test("a table of 1,000 routes has rows only where the user looks", async () => {
    write(
      "shop/many.py",
      `from shop.app import app\n${Array.from({ length: 1000 }, (_, i) => `@app.get("/z/${1000 + i}")\ndef z${i}():\n    pass\n`).join("")}`,
    );
    await go(page, "view=routes");
    await says(page, "#route-counts", "1,003 routes");
    await page.locator("#rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
    await page.getByRole("button", { name: "/z/1999" }).click();
    await says(page, "#panel h2", "z999");
    assert.ok((await paths()).length < 200);
    write("shop/many.py", "");
  });

  await t.test("no view is wider than a narrow window", async () => {
    await page.setViewportSize({ width: 380, height: 700 });
    for (const view of ["layers", "routes&route=key:route:POST /orders/new", "changes&base=HEAD~1", "repositories"]) {
      await go(page, `view=${view}&select=shop/app.py::create`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380, view);
    }
  });
});
