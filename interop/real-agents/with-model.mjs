// Runs a command beside the fake model, which listens on the port ACP_AGENT_MODEL_PORT. A run-agent below it uses that model.

import { spawn } from 'node:child_process';
import { startFakeModel } from './fake-model.mjs';

await startFakeModel(Number(process.env.ACP_AGENT_MODEL_PORT));
const [command, ...args] = process.argv.slice(2);
spawn(command, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
