// Each view of the page, in Chromium. BrowserTest.java serves the captures and starts this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { launch, settled } from "./browser.js";
import { Visit } from "./visit.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";
/** How far below the axis the first row is. */
const FIRST_ROW = 30;
const PATIENCE_MS = 60_000;

const browser = await launch(process.env.CHROMIUM);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(PATIENCE_MS);
const visit = new Visit(page);
after(() => browser.close());
afterEach(() => assert.deepEqual(visit.problems.splice(0), []));

/** One of the tables that AMD's decoder made of a capture. */
function expected(capture, file) {
  const bytes = readFileSync(`${process.env.CORPUS}/${capture}/expected/${file}`);
  const lines = String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes)
    .trim()
    .split("\n");
  const [names, ...rows] = lines.map((line) =>
    line.match(/"[^"]*"|[^,]+/g).map((cell) => JSON.parse(/^[a-z]/.test(cell) ? `"${cell}"` : cell)),
  );
  return rows.map((row) => Object.fromEntries(row.map((cell, i) => [names[i].toLowerCase(), cell])));
}

const grouped = (number) => number.toLocaleString("en-US");
const cell = (number) => (number ? grouped(number) : "");

const stats = expected("gfx1100_gemm", "dispatch_3/stats.csv");
const records = expected("gfx1100_gemm", "dispatch_3/instructions.csv.gz");
const hottest = stats.reduce((a, b) => (b.latency > a.latency ? b : a));
const runsOfHottest = (wave) => records.filter((record) => record.wave === wave && record.vaddr === hottest.vaddr);

/** Checks that the assembly and the bar under it show this record. */
async function assertSelected(record) {
  assert.equal((await visit.selected("assembly"))[0], record.vaddr.toString(16));
  assert.match(
    await visit.text(".timing"),
    new RegExp(`^${grouped(record.duration)} cycles? at ${grouped(record.time)} `),
  );
  assert.equal(await visit.text(".run .wave"), `wave ${record.wave}`);
}

for (const name of ["gfx1100_gemm", "exported"]) {
  test(`${name}: a click in the timeline selects that instruction in every view, and the URL keeps it`, async () => {
    const run = runsOfHottest(0)[3];
    await visit.open(name, `view=${run.time - 100}-${run.time + run.duration + 100}`);
    assert.deepEqual((await visit.hover(0.5, FIRST_ROW)).slice(0, 2), [
      hottest.instruction,
      `wave 0, at cycle ${grouped(run.time)}`,
    ]);
    assert.equal(await visit.pixels(".tracks canvas", "mark"), 0);
    await visit.clickTimeline(0.5, FIRST_ROW);
    const cells = [
      hottest.vaddr.toString(16),
      hottest.instruction,
      ...[hottest.hitcount, hottest.latency, hottest.stall, hottest.idle].map(cell),
    ];
    const check = async () => {
      await assertSelected(run);
      assert.deepEqual(await visit.selected("assembly"), cells);
      assert.equal((await visit.selected("hotspots"))[4], hottest.instruction);
      assert.equal(await page.inputValue(".run input"), "4");
      await visit.assertDrawn("mark", "valu", "waiting");
    };
    await check();
    assert.equal((await visit.url("at")).at, String(run.time));
    await page.reload();
    await settled(page);
    await check();
    await visit.click("[role=tab]", "Flame graph");
    assert.match((await visit.texts(".flame .marked")).at(-1), /^s_waitcnt vmcnt\(4\)/);
  });
}

test("the page opens on the findings, and each leads to its evidence", async () => {
  await visit.open("gfx1100_gemm");
  assert.match(await visit.text(".finding"), /^Loop 1 waits for global memory/);
  await visit.press("f", "Enter");
  const marked = await visit.texts(".assembly .marked .text");
  assert.ok(marked.length > 1 && marked.every((text) => text.startsWith("global_load_b128")), marked);
  assert.match(await visit.text(".related"), /^awaited bys_waitcnt/);
  assert.ok((await visit.pixels(".gutter", "mark")) > 0 && (await visit.pixels(".gutter", "loop")) > 0);
  await visit.press("g");
  assert.match((await visit.selected("assembly"))[1], /^s_waitcnt vmcnt/);
  await page.goBack();
  await settled(page);
  assert.match((await visit.selected("assembly"))[1], /^global_load_b128/);
  await visit.click(".figure", "waves a SIMD");
  assert.equal(await visit.text(".of-tab [aria-selected=true]"), "Occupancy");
});

test("the keys step through iterations, instructions and waves", async () => {
  await visit.open("gfx1100_gemm");
  await visit.click(".hotspots .rows .row", hottest.instruction);
  const runs = runsOfHottest(Number((await visit.url("wave")).wave.split(".")[1]));
  await assertSelected(runs[0]);
  await visit.press("]", "]", "]", "[");
  await assertSelected(runs[2]);
  await visit.press(".");
  await assertSelected(records[records.indexOf(runs[2]) + 1]);
  await visit.press(",", "}");
  const next = runsOfHottest(runs[0].wave + 1);
  await assertSelected(next[2]);
  await visit.press("c");
  assert.equal((await visit.selected("assembly"))[3], grouped(next.reduce((sum, run) => sum + run.duration, 0)));
  await visit.press("c");
  assert.equal((await visit.selected("assembly"))[3], grouped(next[2].duration));
  await visit.press("r", "]", "r");
  await page.waitForURL((url) => url.hash.includes(`ruler=${next[2].time}-${next[3].time}`));
});

test("search counts its matches and goes through them", async () => {
  const loads = stats.filter((row) => row.instruction.includes("global_load"));
  await visit.open("gfx1100_gemm");
  await visit.press("/");
  await page.keyboard.type("GLOBAL_load");
  await visit.press("Enter", "Escape", "n");
  assert.equal(await visit.text(".search output"), `${loads.length} found`);
  assert.equal((await visit.selected("assembly"))[0], loads[1].vaddr.toString(16));
  await visit.press("N", "N");
  assert.equal((await visit.selected("assembly"))[0], loads.at(-1).vaddr.toString(16));
});

test("the timeline zooms from the whole dispatch to one instruction, pans and measures", async () => {
  await visit.open("gfx950_fp4_gemm");
  await visit.assertDrawn("stalled", "barrier", "matrix");
  assert.match((await visit.hover(0.4, FIRST_ROW))[0], /%$/);
  await visit.clickTimeline(0.4, FIRST_ROW);
  const [, instruction] = await visit.selected("assembly");
  await visit.press("z");
  assert.ok(instruction.startsWith((await visit.hover(0.5, FIRST_ROW))[0]));
  await page.mouse.wheel(0, -5000);
  await page.getByText("16 cycles", { exact: true }).waitFor();

  await visit.open("gfx950_fp4_gemm", "view=100000-101000");
  const drag = async (from, to, button) => {
    await page.mouse.move(...(await visit.point(from, 100)));
    await page.mouse.down({ button });
    await page.mouse.move(...(await visit.point(to, 100)), { steps: 2 });
    await page.mouse.up({ button });
  };
  await drag(0.7, 0.2, "left");
  await drag(0.25, 0.75, "right");
  await page.waitForURL(/view=10(0499|050[01])-.*ruler=1007(49|5[01])-1012(49|5[01])/);
});

test("units, occupancy, launches and counters show the trace's values", async () => {
  const capture = "gfx950_gemm_perfcounters";
  const samples = expected(capture, "dispatch_3/perf.csv").filter((row) => row.se === 0 && row.bank === 0);
  const { time, c0 } = samples[0];
  await visit.open(capture, `tab=counters&view=${time - 200}-${time - 100}`);
  assert.deepEqual(await visit.hover(0.5, FIRST_ROW), ["counter 0", `${c0} in a period`]);
  await visit.click("[role=tab]", "Occupancy");
  const events = expected(capture, "dispatch_3/occupancy.csv").filter((row) => row.se === 0 && row.time < time - 150);
  assert.deepEqual(await visit.hover(0.5, FIRST_ROW + 65), ["all waves", `${events.length} waves`]);
  await visit.click("[role=tab]", "Launches");
  assert.equal((await visit.hover(0.5, FIRST_ROW - 5))[0], "gemm_prefetch");

  const mfma = expected(capture, "dispatch_3/stats.csv").find((row) => row.instruction.startsWith("v_mfma"));
  const issue = expected(capture, "dispatch_3/instructions.csv.gz").find((row) => row.vaddr === mfma.vaddr);
  await visit.open(capture, `tab=units&view=${issue.time + issue.stall - 6}-${issue.time + issue.stall + 10}`);
  await visit.clickTimeline(0.5, FIRST_ROW);
  assert.equal((await visit.selected("assembly"))[1], mfma.instruction);
});

test("the picker names each dispatch's kernel, and opens it", async () => {
  await visit.open("gfx1100_gemm");
  await visit.press("p");
  const [{ instruction }] = expected("gfx1100_gemm", "dispatch_1/stats.csv");
  await page
    .locator(".picker .rows .row", { hasText: instruction.slice(2) })
    .first()
    .waitFor();
  await page.keyboard.type("dispatch 1");
  await visit.press("Enter");
  assert.equal(`; ${await visit.text("h1")}`, instruction);
  await page.goBack();
  await page.getByRole("heading", { name: stats[0].instruction.slice(2) }).waitFor();
});

test("source lines and inline frames follow the selection, and select", async () => {
  await visit.open("gemm");
  await visit.click(".assembly .rows .row", "global_load_dwordx4");
  assert.match((await visit.selected("source"))[2], /half8 values = /);
  assert.deepEqual(await visit.texts(".frames .text"), ["load_tile", "gemm"]);
  await visit.press("u");
  assert.match((await visit.selected("source"))[2], /load_tile\(/);
  await visit.press("U");
  await visit.click(".source .rows .row", "__builtin_amdgcn_s_barrier");
  assert.equal((await visit.selected("assembly"))[1], "s_barrier");
  await visit.press("h");
  await visit.click(".of-by button", "Function");
  assert.equal((await visit.selected("hotspots"))[4], "sync");
});

test("lines have their costs even where the source is not at hand", async () => {
  await visit.open("gfx950_fp4_gemm", "pane=source");
  assert.match(await visit.text(".source .notice"), /no snapshot of .*gemm_afp4wfp4\.py.*--source/);
  await visit.click(".source .rows .row", "%");
  assert.match(await visit.text(".frames"), /gemm_afp4wfp4\.py:\d+/);
});

test("regions show in the timeline and the flame graphs, and mark their instructions", async () => {
  await visit.open("markers", "tab=flame&flame=instructions");
  await visit.click(".flame button", /^load /);
  const marked = await visit.texts(".assembly .marked .text");
  assert.ok(marked.some((text) => text.startsWith("global_load")) && !marked.includes("s_barrier"), marked);
  await visit.click(".flame button", /^load /);
  assert.ok(!(await visit.texts(".flame button")).some((text) => text.startsWith("store")));
  await visit.click(".assembly .rows .row", "s_waitcnt vmcnt(0)");
  await visit.press("1", "z", "3");
  assert.equal((await visit.hover(0.5, FIRST_ROW))[0], "tile");
  await visit.clickTimeline(0.5, FIRST_ROW + 14);
  assert.equal((await visit.url("label")).label, "load");
  assert.deepEqual(await visit.texts(".assembly .marked .text"), marked);
});

test("two traces stand side by side, and each row leads into its own run", async () => {
  await visit.open("diff");
  assert.match(await visit.text(".finding strong"), /^(Slower|Faster) by/);
  await visit.press("f", "Enter");
  const [address, instruction] = (await visit.selected("comparison")).slice(-3);
  await visit.click(".related a", "after");
  assert.match(await visit.text(".title button"), /^After: Dispatch/);
  assert.deepEqual((await visit.selected("assembly")).slice(0, 2), [address, instruction]);
});

test("two bundles compare their functions, and each has queues and memory", async () => {
  await visit.open("bundles");
  assert.match(await visit.text(".finding strong"), /less dispatch time/);
  await visit.click(".comparison .rows .row", "dispatch_8_matmul");
  await visit.press("<");
  const name = (await visit.selected("functions")).at(-1);
  assert.match(name, /dispatch_8_matmul/);
  await visit.click(".functions button", "Slowest");
  assert.equal((await visit.hover(0.5, FIRST_ROW + 30))[0], name);
  await visit.click("[role=tab]", "Memory");
  assert.match((await visit.hover(0.5, FIRST_ROW + 30))[1], /^\d+ KiB$/);
});

test("a capture without code or without instructions says so", async () => {
  await visit.open("no code");
  assert.match(await visit.text(".warning"), /code missing/);
  await visit.click(".hotspots .rows .row", "no address: valu");
  await visit.press("z");
  await visit.assertDrawn("valu", "mark");
  await visit.open("gfx1100_empty_kernel");
  assert.equal(await visit.text("h1"), "No instruction was traced");
});

test("a kernel of 50,000 instructions keeps only the rows in view", async () => {
  await visit.open("long kernel");
  await page.focus(".assembly .list");
  await visit.press("End");
  assert.equal((await visit.selected("assembly"))[1], "s_endpgm");
  assert.ok(Number(await page.getAttribute(".assembly [aria-selected=true].row", "aria-posinset")) > 50_000);
  assert.ok((await page.locator(".assembly .row").count()) < 50);
  assert.equal(await page.inputValue(".run input"), "1");
});

test("iterations are found across the pages of a long wave", async () => {
  await visit.open("long wave", "search=global_load_dwordx4");
  await visit.press("n");
  assert.equal(await visit.text(".stepper .muted"), "of 3,000");
  const timeOf = async (iteration) => {
    await page.fill(".run input", String(iteration));
    await visit.press("Enter");
    assert.equal(await page.inputValue(".run input"), String(iteration));
    return Number((await visit.text(".timing")).match(/at ([\d,]+)/)[1].replaceAll(",", ""));
  };
  // Every iteration of this wave takes equally long.
  const [second, last, third, middle] = [await timeOf(2), await timeOf(3000), await timeOf(3), await timeOf(1500)];
  assert.deepEqual(
    [middle, last],
    [1498, 2998].map((count) => second + count * (third - second)),
  );
});

test("an exported page that lacks detail still works, and says what it lacks", async () => {
  await visit.open("exported in part", "view=300000-300500");
  assert.match(await visit.text(".timeline output"), /no finer detail/);
  await visit.assertDrawn("stalled");
  await visit.clickTimeline(0.5, FIRST_ROW);
  await visit.click(".hotspots .rows .row", "s_barrier");
  assert.equal((await visit.selected("assembly"))[1], "s_barrier");
});

test("names and source stay text", async () => {
  await visit.open("odd names");
  assert.equal(await visit.text("h1"), MARKUP);
  assert.equal(await visit.text(".source .rows .text"), `// ${MARKUP}`);
  await visit.click("[role=tab]", "Flame graph");
  await visit.press("p");
  assert.equal(await visit.text(".picker .rows .text"), MARKUP);
  assert.equal(await page.locator("img").count(), 0);
});

test("a URL that makes no sense opens the capture", async () => {
  await visit.open(
    "gfx942_global_load_reuse",
    "scene=9&tab=x&row=99999&rows=9-2.x&wave=7.7&at=-1&view=9-1&line=3.3&ruler=1&by=%3Cb%3E",
  );
  assert.equal(await visit.text(".of-tab [aria-selected=true]"), "Waves");
  await visit.press("0", "]", ".", "z", "}");
  assert.equal(await page.textContent(".failure"), "");
  await visit.assertDrawn("vmem");
});

test("the theme changes on the canvas too, and the keys are listed", async () => {
  await visit.open("gemm");
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  const light = await ink();
  await visit.press("t");
  assert.notEqual(await ink(), light);
  await visit.assertDrawn("panel", "waiting");
  await visit.press("?");
  assert.ok((await visit.texts("dialog dd")).includes("Previous, next iteration"));
});
