// Files from the reader and to them. The site and the notebook widgets share this file.

/** The event for the file chosen in `input`. A file that is too large is never read. */
export async function uploadEvent(input, mostBytes) {
  const [file] = input.files;
  const content = file.size > mostBytes ? null : await inBase64(file);
  input.value = ""; // or choosing the same file again, once corrected, would do nothing
  return { type: "upload", name: input.name, file: file.name, size: file.size, content };
}

function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}

/** Save each of `downloads`, which maps file names to contents in base 64. */
export function saveFiles(downloads) {
  for (const [download, content] of Object.entries(downloads)) {
    saveFile(download, Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)));
  }
}

/** Save text, bytes or a Blob as a file with the name `download`. */
export function saveFile(download, contents, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
