// Who may ask for what. The routes come from the app itself, so a new one is held to be the teacher's until it is listed.
import { request } from "node:http";
import { connect } from "node:net";
import { beforeAll, describe, expect, test } from "vitest";
import { judgeApp } from "../../src/server/app.js";
import { missing } from "../harness.js";
import { clientOf, courseFolder, DOUBLE, formOf, PASSES, RIGHT, serving, under } from "./serving.js";

/** The status for nobody, for the student Bo, and for the teacher. The submission is Ann's. */
const OPEN = {
  "GET /assets/:name": [200, 200, 200],
  "GET /link/:token": [401, 401, 401],
  "POST /api/sign-out": [401, 200, 200],
  "GET /": [401, 200, 200],
  "GET /standings": [401, 200, 200],
  "GET /problems/:id": [401, 200, 200],
  "GET /problems/:id/submissions": [401, 200, 200],
  "GET /problems/:id/statement/:name": [401, 200, 200],
  "GET /problems/:id/starter.zip": [401, 200, 200],
  "GET /problems/:id/tests.zip": [401, 200, 200],
  "GET /api/problems": [401, 200, 200],
  "GET /api/problems/:id/submissions": [401, 200, 200],
  "POST /api/problems/:id/submissions": [401, 202, 202],
  "GET /api/submissions/:id": [401, 404, 200],
  "GET /api/submissions/:id/files.zip": [401, 404, 200],
};

const { routes } = judgeApp({ accounts: {} }, { url: new URL("http://localhost") }, () => {});
const ROUTES = [
  ...new Set(routes.filter(({ method }) => method !== "ALL").map(({ method, path }) => `${method} ${path}`)),
];

describe.skipIf(missing("python3"))("the server's routes", () => {
  let [server, submission] = [];
  beforeAll(async () => {
    const statement = { "statement/problem.en.pdf": "%PDF-1.4" };
    const cwd = courseFolder("standings: points\n", {
      ...under("double", statement),
      ...under("exam", {
        ...DOUBLE,
        ...statement,
        "course.yaml": "title: SECRET-TITLE\nopens: 2999-01-01 UTC\n",
      }),
    });
    server = await serving(cwd, ["double", "exam", "--course", "course.yaml"]);
    submission = (await server.as("ann").judged("double", `${PASSES[2]}# ANNS-WORK\n`)).id;
  });

  function ask(client, route, problem = "double") {
    const [method, pattern] = route.split(" ");
    const path = pattern
      .replace(/\{.*?\}/g, "")
      .replace("/submissions/:id", `/submissions/${submission}`)
      .replace("/assets/:name", "/assets/site.js")
      .replace("/statement/:name", "/statement/0.pdf")
      .replace(":id", problem)
      .replace(":student", "ann");
    if (method === "GET") return client.ask(path);
    return path.endsWith("/submissions") ? client.send(problem, RIGHT) : client.post(path);
  }

  test("are all in the table, or the teacher's", () => {
    expect(ROUTES).toEqual(expect.arrayContaining([...Object.keys(OPEN), "GET /api/problems/:id/report"]));
  });

  test.for(ROUTES)("%s", async (route) => {
    const replies = [];
    for (const client of [clientOf(server.url), server.as("bo"), server.teacher])
      replies.push(await ask(client, route));
    const [nobody, student, teacher] = replies.map(({ status }) => status);
    if (OPEN[route]) expect([nobody, student, teacher]).toEqual(OPEN[route]);
    else {
      expect([nobody, student]).toEqual([401, 403]);
      // The empty body, or the made-up name, may be refused.
      expect([200, 400, 404]).toContain(teacher);
    }
    for (const reply of replies.slice(0, 2))
      expect(await reply.text()).not.toMatch(/ANNS-WORK|SECRET-TITLE|REFERENCE-TEXT|7310421|9182736/);
    for (const { headers } of replies) {
      expect(headers.get("content-security-policy")).toMatch(/(default|script)-src 'none'/);
      expect(headers.get("content-security-policy")).not.toMatch(/script-src[^;]*unsafe/);
      expect(headers.get("x-content-type-options")).toBe("nosniff");
    }
    if (!OPEN[route] || !route.includes("/problems/:id")) return;
    const [closed, absent] = [
      await ask(server.as("bo"), route, "exam"),
      await ask(server.as("bo"), route, "none"),
    ];
    expect([closed.status, await closed.text()]).toEqual([404, await absent.text()]);
  });

  test("exchange a link for a cookie, which is not the token", async () => {
    const reply = await fetch(server.linkOf("ann"), { redirect: "manual" });
    expect([reply.status, reply.headers.get("location")]).toEqual([303, "/"]);
    const header = reply.headers.get("set-cookie");
    expect(header).toMatch(/HttpOnly.*SameSite=Lax/);
    const cookie = header.split(";")[0];
    expect(cookie).not.toContain(server.as("ann").token);
    const nobody = clientOf(server.url);
    expect(await (await nobody.ask("/api/problems", { headers: { cookie } })).json()).toEqual([
      { id: "double", name: "double" },
    ]);
    expect(
      (await nobody.ask("/api/problems", { headers: { authorization: `Bearer ${cookie.split("=")[1]}` } }))
        .status,
    ).toBe(401);

    const statusFrom = async (origin) => {
      const init = { method: "POST", body: formOf(RIGHT), headers: { cookie, ...(origin && { origin }) } };
      return (await nobody.ask("/api/problems/double/submissions", init)).status;
    };
    for (const origin of ["http://other.test", "http://127.0.0.1:1", "null", undefined])
      expect(await statusFrom(origin)).toBe(403);
    expect(await statusFrom(server.url)).toBe(202);
  });

  test.for([
    ["other.test", 403],
    ["localhost.other.test", 403],
    ["192.0.2.1", 403],
    ["localhost:9000", 200],
  ])("answer the host %s with %i", async ([host, status]) => {
    const headers = { host, authorization: `Bearer ${server.teacher.token}` };
    const reply = await new Promise((resolve) =>
      request(`${server.url}/api/problems`, { headers }, resolve).end(),
    );
    expect(reply.resume().statusCode).toBe(status);
  });

  test("end a request whose headers or upload stall", async () => {
    const replyTo = (text) =>
      new Promise((resolve) => {
        const socket = connect(new URL(server.url).port, "127.0.0.1", () => socket.write(text));
        socket.once("data", (chunk) => resolve(socket.destroy() && String(chunk)));
      });
    const start = "POST /api/problems/double/submissions HTTP/1.1\r\nHost: localhost\r\n";
    const rest = `Authorization: Bearer ${server.teacher.token}\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 99\r\n\r\n--b`;
    for (const reply of await Promise.all([replyTo(start), replyTo(start + rest)]))
      expect(reply).toMatch(/^HTTP\/1.1 408/);
  });

  test("log no token", () => {
    expect(server.printed.stderr).not.toMatch(/[0-9a-f]{64}/);
    expect(server.printed.stdout.trim().split("\n")).toHaveLength(1);
  });
});
