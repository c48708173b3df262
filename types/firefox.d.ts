// What Firefox gives content scripts, beyond the standard DOM and the WebExtension declarations.

interface Window {
  /** The window as the page's own scripts see it. */
  readonly wrappedJSObject: any;
}

interface Element {
  readonly wrappedJSObject: any;
  readonly scrollTopMax: number;
  readonly scrollLeftMax: number;
  readonly openOrClosedShadowRoot: ShadowRoot | null;
}

/** Makes a content script's function callable by the page. */
declare function exportFunction<F extends Function>(callable: F, scope: object, options?: { defineAs?: string }): F;

/** An object as content scripts see it, without what the page has added to it. */
declare function XPCNativeWrapper(object: unknown): unknown;
