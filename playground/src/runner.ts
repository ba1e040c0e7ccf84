/** Runs one kind of job in a worker of its own. */

import { effect, signal } from "@preact/signals";
import type { Jobs, Reply } from "./worker";

/** A job that has been overtaken may run for so long, since a new worker starts cold. */
const PATIENCE_MILLISECONDS = 800;

type Request<Job extends keyof Jobs> = Parameters<Jobs[Job]>[0];
type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

export type Answer<Job extends keyof Jobs> = { request: Request<Job>; result?: Result<Job>; error?: string };

interface Task<Job extends keyof Jobs> {
  request: Request<Job>;
  deliver(answer: Answer<Job>): void;
}

/** The parts of `request` that are not those of `last`. */
function changesFrom(last: object | undefined, request: object): object {
  const known = new Map(Object.entries(last ?? {}));
  return Object.fromEntries(Object.entries(request).filter(([key, part]) => known.get(key) !== part));
}

export class Runner<Job extends keyof Jobs> {
  readonly isBusy = signal(false);
  private worker: Worker | undefined;
  private sent: Request<Job> | undefined;
  private running: Task<Job> | undefined;
  private waiting: Task<Job> | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly job: Job) {}

  /** A request that a later one overtakes may never be answered. */
  ask(request: Request<Job>): Promise<Answer<Job>> {
    return new Promise((deliver) => {
      this.waiting = { request, deliver };
      if (!this.running) this.next();
    });
  }

  private next(): void {
    clearInterval(this.timer);
    [this.running, this.waiting] = [this.waiting, undefined];
    this.isBusy.value = this.running !== undefined;
    if (!this.running) return;
    this.worker ??= this.start();
    this.worker.postMessage({ job: this.job, changes: changesFrom(this.sent, this.running.request) });
    this.sent = this.running.request;
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("began" in data) this.timer = setInterval(() => this.dropIfOvertaken(), PATIENCE_MILLISECONDS);
      else this.finish(data as Omit<Answer<Job>, "request">);
    };
    worker.onerror = () => {
      this.stop();
      this.finish({
        error: "rookpath could not start. It needs a browser with WebAssembly's vector instructions.",
      });
    };
    return worker;
  }

  private finish(outcome: Omit<Answer<Job>, "request">): void {
    this.running?.deliver({ request: this.running.request, ...outcome });
    this.next();
  }

  private dropIfOvertaken(): void {
    if (!this.waiting) return;
    this.stop();
    this.next();
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = this.sent = undefined;
  }

  /** Ends whatever is under way. */
  cancel(): void {
    this.waiting = undefined;
    if (this.running) this.stop();
    this.next();
  }
}

/** Keeps the answer to whatever `request` gives, which reads signals. It is `undefined` while there is no request. */
export function follow<Job extends keyof Jobs>(job: Job, request: () => Request<Job> | undefined) {
  const runner = new Runner(job);
  const answer = signal<Answer<Job>>();
  let last: Request<Job> | undefined;
  effect(() => {
    const [before, now] = [last, request()];
    last = now;
    if (!now) {
      runner.cancel();
      answer.value = undefined;
    } else if (Object.keys(changesFrom(before, now)).length > 0) {
      runner.ask(now).then((given) => {
        answer.value = given;
      });
    }
  });
  return { answer, isBusy: runner.isBusy };
}
