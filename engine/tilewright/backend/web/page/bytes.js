// Python's bytes, without a copy.

/** The view is good only inside `use`: Python's memory may move. */
export function withBytes(proxy, use) {
  const buffer = proxy.getBuffer("u8");
  try {
    return use(buffer.data);
  } finally {
    buffer.release();
  }
}

export const copyOf = (proxy) => withBytes(proxy, (bytes) => bytes.slice());
