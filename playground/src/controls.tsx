/** The controls that both views use. */

import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { canRedo, canUndo, redo, undo } from "./store";
import { copy } from "./take-away";

/** Strokes in a square of 20. */
const ICONS = {
  move: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  wall: "M3 4h14v12H3zM3 8h14M3 12h14M10 4v4M7 8v4M13 8v4M10 12v4",
  slow: "M2 6q2-3 4 0t4 0 4 0 4 0M2 10.5q2-3 4 0t4 0 4 0 4 0M2 15q2-3 4 0t4 0 4 0 4 0",
  lane: "M2 4h16M2 16h16M4 10h11M12 7l3 3-3 3",
  erase: "M8 16l-5-5 8-8 6 6-7 7zM7 7l6 6M8 16h9",
  stop: "M10 18s6-6 6-10a6 6 0 0 0-12 0c0 4 6 10 6 10zM10 7v2",
  box: "M2 4h16v12H2zM10 7v6M7 10h6",
  connect: "M2 3h5v4H2zM13 13h5v4h-5zM7 5h3v10h3",
  undo: "M7 3L3 7l4 4M3 7h9a5 5 0 0 1 0 10H8",
  redo: "M13 3l4 4-4 4M17 7H8a5 5 0 0 0 0 10h4",
  link: "M8 12l4-4M9 5l1-1a4 4 0 0 1 6 6l-1 1M11 15l-1 1a4 4 0 0 1-6-6l1-1",
  close: "M5 5l10 10M15 5L5 15",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  bin: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick(): void }) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="plain" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function Tool(props: {
  icon: IconName;
  label: string;
  isOn?: boolean;
  disabled?: boolean;
  onClick(): void;
}) {
  const { icon, label, isOn, ...rest } = props;
  return (
    <button type="button" class="tool" aria-pressed={isOn} {...rest}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

export function Toolbar({ children }: { children: ComponentChildren }) {
  return (
    <div class="toolbar">
      {children}
      <span class="spacer" />
      <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
    </div>
  );
}

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Whole numbers have no fraction, and others up to three places. */
export function figure(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 3 });
}

/** A message, with the names between its backticks as code. */
export function Words({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>;
}

export function Measures({ of, isStale }: { of: Record<string, number | undefined>; isStale: boolean }) {
  return (
    <dl class={isStale ? "measures stale" : "measures"} aria-busy={isStale}>
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-measure={name}>
            {value === undefined
              ? "–"
              : value.toLocaleString("en", { maximumFractionDigits: value < 1000 ? 2 : 0 })}
          </dd>
        </div>
      ))}
    </dl>
  );
}

interface SliderProps {
  label: string;
  value: number;
  most: number;
  step: number;
  disabled?: boolean;
  /** The `gesture` is the same for all of one drag. */
  onChange(value: number, gesture: object): void;
}

export function Slider({ label, value, most, step, disabled, onChange }: SliderProps) {
  const [id, gesture] = [useId(), useRef({})];
  return (
    <div class="row">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...{ value, step, disabled }}
        max={most}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber, gesture.current)}
        onChange={() => {
          gesture.current = {};
        }}
      />
      <span class="value">{disabled ? "–" : value}</span>
    </div>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  /** Each value, with its name. */
  options: Record<T, string>;
  value: T;
  onChange(value: T): void;
}

export function Segments<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {Object.entries<string>(options).map(([option, name]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option as T)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}

export function Select<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as T)}
    >
      {Object.entries<string>(options).map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A longer snippet is cut on the page, and whole on the clipboard. */
const LONGEST_SHOWN = 20_000;

/** For each language's name, what writes its snippet. */
export function Code({ snippets }: { snippets: Record<string, () => string> }) {
  const names = Object.keys(snippets);
  const [language, setLanguage] = useState(names[0]!);
  const code = snippets[language]!();
  return (
    <>
      {names.length > 1 && (
        <Segments
          label="Language"
          options={Object.fromEntries(names.map((name) => [name, name]))}
          value={language}
          onChange={setLanguage}
        />
      )}
      <textarea
        class="code"
        aria-label="Code"
        readOnly
        wrap="off"
        rows={7}
        value={code.length > LONGEST_SHOWN ? `${code.slice(0, LONGEST_SHOWN)}…` : code}
      />
      <button type="button" onClick={() => copy("code", code)}>
        Copy as {language}
      </button>
    </>
  );
}
