// What the checked scripts use of those that tsconfig.json leaves out.

declare function byId(id: string): HTMLElement;
