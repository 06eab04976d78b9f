// The service writes its messages for programmers. Here they get the page's own words.

/** What the page calls each field of a request. The forms take their labels from here. */
export const FIELD_NAMES = {
  "dataset.uri": "Dataset",
  "dataset.labels": "Label file",
  "dataset.label_files": "Label files inside it",
  "dataset.image_folder": "Image folder inside it",
  "dataset.label_column": "Label column",
  "dataset.image_column": "Image column",
  "dataset.group_column": "Group column",
  "dataset.format": "Layout",
  "dataset.encoding": "Text encoding",
  "dataset.headers": "Download headers",
  "dataset.classes": "Only these classes",
  "dataset.class_names": "Rename classes",
  "dataset.sample": "Images a class",
  "dataset.exclude": "Struck images",
  "dataset.relabel": "Corrected labels",
  "dataset.confirm": "Confirmed labels",
  "teacher.include": "Required images",
  hide_heatmaps: "Hidden heat maps",
  "teacher.budget": "Lesson images",
  "teacher.method": "Teacher",
  quiz_size: "Quiz images",
  holdout: "Share kept for exams",
  display_size: "Image size in pixels",
  max_practice: "Most practice images",
  "exam.size": "Exam questions",
  "exam.pass_mark": "Pass mark",
  "exam.class_pass_mark": "Pass mark in each class",
  "exam.attempts": "Attempts",
  "exam.critical": "Critical classes",
  "exam.valid_days": "Days that a pass lasts",
  callback_url: "Send each result to",
  task: "The learner's task",
  "dataset.token": "Label Studio token",
  "dataset.class_groups": "Groups of classes",
  "dataset.label_separator": "Between several labels",
  "dataset.scale": "Black and white at",
  "dataset.bands": "Bands to show",
  return_url: "Afterwards, send them to",
  "study.completion_code": "Completion code",
  "guide.classes": "Notes on classes",
  "guide.images": "Notes on images",
};

export const TASKS = {
  name: "Name the image's class",
  all: "Tick every class in the image",
  find: "Find and name each object",
};

const BY_CODE = {
  unknown_job:
    "There is no such lesson. It may have expired or been deleted, or it belongs to another key.",
  unknown_course:
    "There is no such course. It may have been deleted, or it belongs to another key.",
  burned_in_text:
    "Some images may show a patient's name or other text. On the lesson's page, press “Look at them” first.",
  revision_pending: "Another change to this course is being prepared. Try again once it is done.",
  unknown_upload: "The uploaded file has expired or been deleted. Choose it again.",
};

// A bare name is replaced only inside its phrase: a user's column may be called 'labels' too.
const PHRASES = [
  [/\bgive a label file as '(dataset\.)?labels'/g, "add a label file"],
  [/\b(as|With) 'labels'/g, "$1 'dataset.labels'"],
  [/\bas 'uri'/g, "as 'dataset.uri'"],
  [/\bbut 'include'/g, "but 'teacher.include'"],
  [/'((?:label|image|group)_column|class_names)'/g, "'dataset.$1'"],
  [/\b(larger|a) 'holdout'/g, `$1 “${FIELD_NAMES.holdout}”`],
  [/\bThe bank is too small\b/g, "There are too few images"],
  [/'swap' puts in\b/g, "A swap puts in"],
  [/ by 'exclude'/g, ""],
  [/\bthe bank holds out\b/g, "the course keeps back"],
  [/Revise without 'keep'/g, "Use “Change the settings”"],
  [/'(scale|bands|token|class_groups|label_separator)'/g, "'dataset.$1'"],
  [/ To teach them too, set 'task' to 'all'\./g, ""],
  [/'task' to '(name|all|find)'/g, (_, task) => `“${FIELD_NAMES.task}” to “${TASKS[task]}”`],
  [
    /\btask '(name|all|find)'( or '\w+')?/g,
    (words) =>
      words.replace(/'(\w+)'/g, (whole, task) => (TASKS[task] ? `“${TASKS[task]}”` : whole)),
  ],
  [/'(critical|valid_days)'/g, "'exam.$1'"],
  [/'class_pass_mark'/g, "'exam.class_pass_mark'"],
  [/Upload it with POST \/uploads/g, "Drop it on this page"],
  [/ with --data-root or MAXGRAD_DATA_ROOTS/g, ""],
  [/\b([Tt]he) budget\b/g, "$1 number of lesson images"],
];

const uploadNames = new Map();

/** `names` maps each `upload:ID` to the name of the person's file. */
export function rememberUploads(names) {
  for (const [uri, name] of Object.entries(names ?? {})) uploadNames.set(uri, name);
}

export const uploadName = (uri) => uploadNames.get(uri);

export function inPlainWords({ code, detail }) {
  if (Object.hasOwn(BY_CODE, code)) return BY_CODE[code];
  return PHRASES.reduce((text, [phrase, plain]) => text.replace(phrase, plain), detail)
    .replace(/'(\w+[._][\w.]+)'/g, (whole, name) =>
      Object.hasOwn(FIELD_NAMES, name) ? `“${FIELD_NAMES[name]}”` : whole,
    )
    .replace(
      /(?:upload:)?([0-9a-f]{32})\b/g,
      (whole, id) => uploadName(`upload:${id}`) ?? (whole === id ? id : "your file"),
    );
}
