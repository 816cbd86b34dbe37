"""The stage: one component that draws every scene, plays its steps and reports edits."""
