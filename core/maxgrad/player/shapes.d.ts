// What a driver gives the screens. contract/course_session.py and course_step.py explain the fields.

export type Task = "name" | "all" | "find";
export type Tap = { x: number; y: number; label: string };
export type Box = Tap & { width: number; height: number };
/** Null is "not sure". */
export type Answer = string | string[] | Tap[] | null;

export type Comparison = {
  label: string;
  image_url?: string;
  boxes?: number[][];
  note?: string | null;
  look_alike?: boolean;
};

export type Introduction = {
  label: string;
  note: string | null;
  image_urls: string[];
  boxes?: number[][][];
  look_alike: Comparison | null;
};

export type Step = {
  image_url: string;
  photo_url?: string | null;
  introductions?: Introduction[];
  pair?: { image_url: string; classes: string[] } | null;
  group?: string | null;
};

export type Feedback = {
  correct: boolean;
  label: string;
  labels: string[];
  note?: string | null;
  class_note?: string | null;
  heatmap_url?: string | null;
  marks: { box: number[]; text: string }[];
  compare: Comparison | null;
  boxes: (Box & { found: boolean })[];
  taps: (Tap & { hit: boolean })[];
};

export type Certificate = {
  passed_at: string;
  version: number;
  expires_at: string | null;
  revoked: string | null;
};

export type Session = {
  phase: "practice" | "exam" | "finished";
  task: Task;
  classes: string[];
  groups: Record<string, string[]>;
  step: Step;
  progress: { done: number; total: number; exam_size: number; exam_fewest?: number; classes_met?: number };
  name: string | null;
  // A lesson that the page holds has none of the rest.
  learner?: string;
  title?: string | null;
  kind?: "full" | "practice" | "exam";
  is_study?: boolean;
  readiness?: { ready: boolean; weak: string[] } | null;
  choices?: string[];
  result?: { passed?: boolean } | null;
  pass_mark?: number;
  class_pass_mark?: number | null;
  critical?: string[];
  status?: string;
  certificate?: Certificate | null;
  verified?: boolean;
  slipped?: boolean;
  attempts_left?: number | null;
};

/** What a screen is built from: elements, texts, lists of them, and nothing. */
export type Content = unknown;

/** The two faces of one kind of question. */
export type QuestionKind = {
  /** `stage` has the pictures, and `panel` the question and its controls. `done` is a button that sends. */
  ask(session: Session, answer: (given: Answer) => void): { stage: Content; panel: Content; done?: Content };
  /** What the feedback says of `given`, and the regions and the other picture that it shows. */
  tell(step: Step, given: any, feedback: Feedback): {
    heading: Content;
    mistakes?: Content;
    /** On the class that was chosen, after the notes on the right one. */
    chosen?: Content;
    regions?: import("./regions.js").Region[];
    beside?: { role: string; label: string; image_url: string } | null;
  };
};
