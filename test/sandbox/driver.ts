// A sandbox in a process of its own, so that it can have its own user and settings. See `startDriver`.
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { Store } from "../../src/store/store.js";

const user = Number(process.argv[2]);
if (user !== process.getuid?.()) {
  process.setgroups?.([]);
  process.setgid?.(user);
  process.setuid?.(user);
}

const store = new Store();
const sandbox = await Sandbox.open({ store, jobs: 1 });
process.on("message", async (requests) => {
  const running = requests.length === 1 ? sandbox.run(requests[0]) : sandbox.interact(...requests);
  process.send(await running.catch((error) => ({ error: error.message })));
});
process.on("disconnect", () => sandbox.close());
process.send(sandbox.isolation);
