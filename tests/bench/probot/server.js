// The baseline for webhook intake: it verifies each delivery, and stores nothing.
import { run } from "probot";

run((app) => app.on("pull_request", () => {}));
