/** Uploads, for a host whose Python is handed the file's bytes. */

/**
 * @param {number} mostBytes
 * @param {(name: string, count: number, bytes: Promise<Uint8Array>) => void} take the first file
 * @returns {(files?: FileList) => void} a host's `upload`
 */
export function uploader(mostBytes, take) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });

  /** @param {FileList} [files] */
  function upload(files) {
    if (!files) return chooser.click();
    const [file] = files;
    // A byte past the limit is enough to have it refused. A folder cannot be read, and counts as empty.
    const contents = file
      .slice(0, mostBytes + 1)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    take(
      file.name,
      files.length,
      contents.then((buffer) => new Uint8Array(buffer)),
    );
  }

  chooser.onchange = () => {
    if (chooser.files?.length) upload(chooser.files);
    chooser.value = ""; // so that a corrected file of the same name can follow
  };
  document.body.append(chooser);
  return upload;
}
