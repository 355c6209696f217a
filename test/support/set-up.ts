// Runs before each test file. Files share a process, so that the product loads once, but not the modules in test/.
import { vi } from "vitest";

vi.resetModules();
vi.unstubAllEnvs();
vi.restoreAllMocks();
vi.useRealTimers();
// Each store that a test leaves open keeps an exit listener.
process.setMaxListeners(0);
