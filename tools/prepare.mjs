// npm's "prepare" script: builds dist/ for `npm pack`, and when the package is installed from a git URL.
import { realpathSync } from "node:fs";
import { run } from "./commands.mjs";
import { setUp } from "./setup.mjs";

const { npm_command: command, npm_config_local_prefix: project = "." } = process.env;
// npm also runs it after installing the checkout's own dependencies, which set-up does before there is a toolchain.
const installsHere =
  !["pack", "publish", "run", "run-script"].includes(command) && realpathSync(project) === process.cwd();

// npm hides this script's output from someone who installs the package, so it must not ask for a password.
if (!installsHere && !((await setUp({ withSudo: false })) && run(["node", "tools/build.mjs"]))) process.exit(1);
