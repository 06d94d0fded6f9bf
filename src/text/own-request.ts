/** The first line of every request that toldyou writes for a model. An agent's transcript of one is never mined. */
export const OWN_REQUEST_OPENING = "This is a request from toldyou's deep scan.";

/** A client may put a wrapper or a short remark before it. */
export const isOwnRequest = (message: string) => message.slice(0, 500).includes(OWN_REQUEST_OPENING);
