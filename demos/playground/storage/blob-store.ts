// Blobs by key, in an IndexedDB database of their own.

const STORE = "blobs";

export class BlobStore {
  #name: string;
  #database: Promise<IDBDatabase> | undefined;

  constructor(name: string) {
    this.#name = `isoline-playground:${name}`;
  }

  async #request<T>(mode: IDBTransactionMode, make: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    this.#database ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
    const transaction = (await this.#database).transaction(STORE, mode);
    const request = make(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** Resolves to nothing if it is absent or cannot be read. */
  async get(key: string): Promise<Blob | undefined> {
    const bytes: ArrayBuffer | undefined = await this.#request("readonly", (store) => store.get(key)).catch(() => {});
    return bytes && new Blob([bytes]);
  }

  /** Stores bytes, since Safari's private windows refuse Blobs, and a stored Blob dies with its record. */
  async put(key: string, blob: Blob): Promise<void> {
    const bytes = await blob.arrayBuffer();
    await this.#request("readwrite", (store) => store.put(bytes, key));
  }

  delete(key: string): Promise<undefined> {
    return this.#request("readwrite", (store) => store.delete(key));
  }
}
