type Child = Node | string | number | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag];
export function button(
  label: Child,
  onclick: (event: MouseEvent) => unknown,
  attributes?: Attributes,
): HTMLButtonElement;
export function icon(...paths: { d: string; [style: string]: string | number }[]): SVGSVGElement;
