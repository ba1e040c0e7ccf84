/** The clipboard, and downloads. */

import { notice, report } from "./store";

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** Whether it could. Pages that are not served securely have no clipboard, so the user copies from a prompt. */
export async function copy(what: string, text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    notice.value = { text: `The ${what} is copied.`, kind: "done" };
    return true;
  } catch {
    prompt(`Copy the ${what} from here:`, text);
    return false;
  }
}

export function download(name: string, content: Blob | null): void {
  if (!content) {
    report(`The browser could not make ${name}.`);
    return;
  }
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
