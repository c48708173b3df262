// Everyday profile: the recorder cannot know its tab before the page starts, so it leaves as soon as it learns that
// no client works there.

void tellInspector({ started: true }).then((isWatched) => isWatched || recorder.stop());
