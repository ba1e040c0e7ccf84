import { useSignal, useSignalEffect } from "@preact/signals";
import { render } from "preact";
import { Icon, IconButton, Segments, Words } from "./controls";
import { copyLink, restore } from "./keep";
import logo from "./logo.svg";
import { openFiles } from "./routes/map-card";
import { RoutesPanel } from "./routes/panel";
import { RoutesStage } from "./routes/stage";
import { isReady, look, notice, redo, report, scene, undo } from "./store";
import { WiresPanel } from "./wires/panel";
import { WiresStage } from "./wires/stage";

/** How long a message stays. An error stays until it is dismissed. */
const MILLISECONDS = { done: 2500, note: 7000 };

function Notice() {
  const dismiss = () => {
    notice.value = undefined;
  };
  useSignalEffect(() => {
    const kind = notice.value?.kind;
    const timer = kind && kind !== "error" ? setTimeout(dismiss, MILLISECONDS[kind]) : undefined;
    return () => clearTimeout(timer);
  });
  // A reader's message may go on with a line of the file, and a mark under the fault.
  const [text = "", ...excerpt] = notice.value?.text.split("\n") ?? [];
  return (
    <div role="alert">
      {notice.value && (
        <div class={`notice ${notice.value.kind}`}>
          <div>
            <Words text={text} />
            {excerpt.length > 0 && <pre>{excerpt.join("\n")}</pre>}
          </div>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

function Header() {
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" />
        rookpath
      </h1>
      <p class="tagline">Exact routes when turning matters</p>
      {isReady.value && (
        <>
          <Segments
            label="View"
            options={{ routes: "Routes", wires: "Wires" }}
            value={scene.value.view}
            onChange={(view) => look({ view })}
          />
          <button type="button" class="share" aria-label="Copy link" onClick={copyLink}>
            <Icon name="link" />
            <span>Copy link</span>
          </button>
        </>
      )}
    </header>
  );
}

function Workspace() {
  const isHovered = useSignal(false);
  useSignalEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isHovered.value = event.type === "dragover";
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listening);
    addEventListener("keydown", undoOrRedo, listening);
    return () => listening.abort();
  });
  const [Stage, Panel] =
    scene.value.view === "routes" ? [RoutesStage, RoutesPanel] : [WiresStage, WiresPanel];
  return (
    <main>
      <div class="stage">
        <Stage />
      </div>
      <aside key={scene.value.view} class="panel">
        <Panel />
      </aside>
      {isHovered.value && <div class="drop">Drop a map, or a ROS .yaml with its image</div>}
    </main>
  );
}

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
  if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function App() {
  return (
    <>
      <Header />
      {isReady.value ? <Workspace /> : <p class="loading">Loading…</p>}
      <Notice />
    </>
  );
}

render(<App />, document.body);
restore().catch(report);
