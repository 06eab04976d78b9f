openapi: 3.1.0
info:
  title: maxgrad
  version: 0.1.0
  description: Send a labelled image dataset; get the few images, in order, that teach its classes fastest.
    A job's `status` is a closed set. Stages and codes are open ones. Ignore fields that you do not know.
security:
- key: []
- {}
paths:
  /teach:
    post:
      operationId: teach
      summary: Queue a job
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: A request with the same key and body gives what the first one made, while that is
          kept.
        schema:
          type: string
          maxLength: 255
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the work is done, for up to N (at most 60) seconds.
          A busy service may answer at once.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeachRequest'
            example:
              dataset:
                uri: demo:moths
              teacher:
                budget: 12
      responses:
        '200':
          description: The job became final during the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              schema:
                type: string
        '202':
          description: 'Accepted: it will reach one final state.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              schema:
                type: string
            Retry-After:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs:
    get:
      operationId: listJobs
      summary: List your jobs, newest first, without results
      parameters:
      - name: status
        in: query
        required: false
        description: Only these.
        schema:
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
      - name: limit
        in: query
        required: false
        description: The most entries on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 20
      - name: cursor
        in: query
        required: false
        description: '`next_cursor`.'
        schema:
          type: string
          pattern: ^[0-9a-f]{49}$
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: getJob
      summary: Read a job's progress, result or error
      parameters:
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the work is done, for up to N (at most 60) seconds.
          A busy service may answer at once.'
        schema:
          type: string
      responses:
        '200':
          description: The job, even a failed one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Retry-After:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '410':
          $ref: '#/components/responses/Problem410'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    delete:
      operationId: deleteJob
      summary: Stop a job and remove its files
      parameters:
      - name: uploads
        in: query
        required: false
        description: Also delete its uploads that no other job uses.
        schema:
          type: boolean
      responses:
        '204':
          description: Gone.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/cancel:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    post:
      operationId: cancelJob
      summary: Stop a job
      responses:
        '200':
          description: The job. One that was already final is unchanged.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '410':
          $ref: '#/components/responses/Problem410'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/revise:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    post:
      operationId: reviseJob
      summary: Select again, as a new job, with images struck, required or relabelled
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: A request with the same key and body gives what the first one made, while that is
          kept.
        schema:
          type: string
          maxLength: 255
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the work is done, for up to N (at most 60) seconds.
          A busy service may answer at once.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Revision'
      responses:
        '200':
          description: The job became final during the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              schema:
                type: string
        '202':
          description: 'Accepted: it will reach one final state.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              schema:
                type: string
            Retry-After:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '410':
          $ref: '#/components/responses/Problem410'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/images/{name}:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    - name: name
      in: path
      required: true
      description: As in an `image_url`.
      schema:
        type: string
    get:
      operationId: getImage
      summary: Fetch a display copy or a heat map; a signed URL needs no key
      parameters:
      - name: expires
        in: query
        required: false
        description: As in the `image_url`.
        schema:
          type: string
      - name: signature
        in: query
        required: false
        description: As in the `image_url`.
        schema:
          type: string
      responses:
        '200':
          description: The picture.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/*: {}
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/export:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: exportJob
      summary: Download the lesson as one file
      parameters:
      - name: format
        in: query
        required: true
        description: Which file.
        schema:
          type: string
          enum:
          - csv
          - sheet
          - zip
          - label-studio
          - moodle
          - anki
          - scorm
          - html
      - name: Prefer
        in: header
        required: false
        description: '`respond-async` answers 202 while the file is being built, after a `wait=N` if one
          is given.'
        schema:
          type: string
      responses:
        '200':
          description: The file, with its images.
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            '*/*':
              schema:
                type: string
                format: binary
          headers:
            Content-Disposition:
              schema:
                type: string
        '202':
          description: Not yet.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PendingExport'
          headers:
            Location:
              schema:
                type: string
            Retry-After:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /uploads:
    post:
      operationId: upload
      summary: Send an archive or a label file, to name in a job
      parameters:
      - name: name
        in: query
        required: false
        description: 'The file''s name. Default: the form''s.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
      responses:
        '201':
          description: Stored.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
          headers:
            Location:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    get:
      operationId: listUploads
      summary: List your uploads, newest first
      parameters:
      - name: limit
        in: query
        required: false
        description: The most entries on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 20
      - name: cursor
        in: query
        required: false
        description: '`next_cursor`.'
        schema:
          type: string
          pattern: ^[0-9a-f]{49}$
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UploadPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /uploads/{id}:
    parameters:
    - name: id
      in: path
      required: true
      description: What follows `upload:`.
      schema:
        type: string
    delete:
      operationId: deleteUpload
      summary: Remove an upload; a job that was already accepted still gets it
      responses:
        '204':
          description: Gone.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /healthz:
    get:
      operationId: alive
      summary: Is the API alive?
      security: []
      responses:
        '200':
          description: Yes.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      operationId: ready
      summary: Are Redis and a worker there?
      security: []
      responses:
        '200':
          description: Yes.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /metrics:
    get:
      operationId: metrics
      summary: Read the metrics
      security: []
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain: {}
        '403':
          $ref: '#/components/responses/Problem403'
webhooks:
  jobFinal:
    post:
      summary: Sent to a job's `callback_url` when it is final, signed as Standard Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Callback'
      responses:
        2XX:
          description: Delivered. Any other answer is tried again.
components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
  responses:
    Problem400:
      description: The body cannot be parsed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: The key or token is missing or unknown.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: The path, host, backbone, origin, link or signature is not allowed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem404:
      description: It does not exist, or is another owner's.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem409:
      description: The job, course or session is not in a state for this.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem410:
      description: It is there no longer.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: The body is past the limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem415:
      description: The body is not sent as JSON.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: The request is faulty.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem429:
      description: The queue is full, or a limit on requests is reached.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: string
    Problem503:
      description: Redis, the store, the database or a worker is away.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: string
    Problem507:
      description: The disk, Redis or this key's share of the store is full.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: string
  schemas:
    AlignedTeacher:
      additionalProperties: false
      description: Teaches the image that most lowers the risk of students who generalise.
      properties:
        method:
          const: maxgrad-aligned
          default: maxgrad-aligned
          title: Method
          type: string
        budget:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: Images in the lesson. By default 20, or two a class if that is more, within the
            pool.
          title: Budget
        seed:
          default: 0
          maximum: 4294967295
          minimum: 0
          title: Seed
          type: integer
        balance:
          default: true
          description: Pick only among the classes taught least so far.
          title: Balance
          type: boolean
        backbones:
          default:
          - resnet18
          description: Whose features the students see. With several, one student for each is taught at
            once.
          items:
            enum:
            - resnet18
            - resnet50
            - dinov2-small
            type: string
          maxItems: 3
          minItems: 1
          title: Backbones
          type: array
        include:
          default: []
          description: Ids of images to teach first, in this order. They count against the budget.
          items:
            type: string
          title: Include
          type: array
      title: AlignedTeacher
      type: object
    Callback:
      description: What `callback_url` is sent, at least once, when its job is final.
      properties:
        id:
          title: Id
          type: string
        status:
          $ref: '#/components/schemas/Status'
        url:
          description: Where to read the job.
          title: Url
          type: string
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
          description: As in the job's request.
      required:
      - id
      - status
      - url
      - metadata
      title: Callback
      type: object
    Choice:
      description: One way to settle an ambiguity.
      properties:
        label:
          description: For a person to read, such as on a button.
          title: Label
          type: string
        fields:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: 'Merge these into the request and send it again: {"dataset": {"label_column": "kind"}}.'
          title: Fields
          type: object
      required:
      - label
      - fields
      title: Choice
      type: object
    CoverageTeacher:
      additionalProperties: false
      description: Greedy facility location inside each class.
      properties:
        method:
          const: coverage
          title: Method
          type: string
        budget:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: Images in the lesson. By default 20, or two a class if that is more, within the
            pool.
          title: Budget
        seed:
          default: 0
          maximum: 4294967295
          minimum: 0
          title: Seed
          type: integer
        balance:
          default: true
          description: Pick only among the classes taught least so far.
          title: Balance
          type: boolean
        backbones:
          default:
          - resnet18
          description: Whose features the students see. With several, one student for each is taught at
            once.
          items:
            enum:
            - resnet18
            - resnet50
            - dinov2-small
            type: string
          maxItems: 3
          minItems: 1
          title: Backbones
          type: array
        include:
          default: []
          description: Ids of images to teach first, in this order. They count against the budget.
          items:
            type: string
          title: Include
          type: array
      required:
      - method
      title: CoverageTeacher
      type: object
    CurvePoint:
      properties:
        size:
          title: Size
          type: integer
        accuracy:
          title: Accuracy
          type: number
        random_accuracy:
          title: Random Accuracy
          type: number
      required:
      - size
      - accuracy
      - random_accuracy
      title: CurvePoint
      type: object
    DatasetReport:
      properties:
        format:
          title: Format
          type: string
        classes:
          additionalProperties:
            type: integer
          description: Images used in each class, in natural order.
          title: Classes
          type: object
        images:
          description: Images used, in all splits.
          title: Images
          type: integer
        splits:
          additionalProperties:
            type: integer
          default: {}
          description: Images in each of the dataset's own splits.
          title: Splits
          type: object
        skipped:
          $ref: '#/components/schemas/Skipped'
          default:
            count: 0
            by_code: {}
            items: []
        label_files:
          default: []
          description: The files that gave the labels, at most 20. Empty for class folders and inline
            items.
          items:
            type: string
          title: Label Files
          type: array
        label_column:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Label Column
        group_column:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Group Column
        choices:
          default: []
          description: Other ways to read the dataset, such as by another column.
          items:
            $ref: '#/components/schemas/Choice'
          title: Choices
          type: array
        sample:
          anyOf:
          - $ref: '#/components/schemas/Sample'
          - type: 'null'
          default: null
          description: Null when every image was used.
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the images used and their labels, whatever their names and order.
          title: Digest
      required:
      - format
      - classes
      - images
      - splits
      - skipped
      - label_files
      - label_column
      - group_column
      - choices
      - sample
      - digest
      title: DatasetReport
      type: object
    DatasetSpec:
      additionalProperties: false
      description: Give either `uri` or `items`.
      properties:
        uri:
          anyOf:
          - minLength: 1
            type: string
          - type: 'null'
          default: null
          description: 'A folder, archive or label file: a path, file://, https://, s3://, upload:ID,
            demo:moths.'
          title: Uri
        labels:
          anyOf:
          - minLength: 1
            type: string
          - type: 'null'
          default: null
          description: A label file that goes with `uri`.
          title: Labels
        items:
          anyOf:
          - items:
              $ref: '#/components/schemas/InlineItem'
            type: array
          - type: 'null'
          default: null
          title: Items
        classes:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: Teach only these classes.
          title: Classes
        exclude:
          default: []
          description: Ids of images to leave out.
          items:
            type: string
          title: Exclude
          type: array
        format:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Format
        image_column:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Image Column
        label_column:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Label Column
        label_files:
          default: []
          description: Read only these label files, or folders of them, named as they are inside the dataset.
          items:
            type: string
          title: Label Files
          type: array
        image_folder:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Use only the images in this folder of the dataset.
          title: Image Folder
        class_names:
          additionalProperties:
            type: string
          default: {}
          description: The name that a learner sees, for each code in the dataset.
          title: Class Names
          type: object
        relabel:
          additionalProperties:
            type: string
          default: {}
          description: The right class, for each id whose label is wrong. Such an image counts as confirmed.
          title: Relabel
          type: object
        confirm:
          default: []
          description: Ids of images whose labels are right. They are never suspects.
          items:
            type: string
          title: Confirm
          type: array
        sample:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: 'Use at most this many images of each class, drawn by `split_seed`. Default: every
            image.'
          title: Sample
        group_column:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'The column that ties related images together. Default: a usual name such as `patient_id`.

            The empty string groups nothing.'
          title: Group Column
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'The encoding of label files and of a ZIP''s names, such as `cp1251`. Default:
            detected.'
          title: Encoding
        headers:
          additionalProperties:
            anyOf:
            - type: string
            - additionalProperties:
                type: string
              type: object
          default: {}
          description: 'Sent with downloads: `{"Authorization": "…"}` to the host of `uri`, or by host,
            as

            `{"images.example": {"Authorization": "…"}}`. They are never shown or logged.'
          title: Headers
          type: object
      title: DatasetSpec
      type: object
    Evaluation:
      description: Class-balanced accuracy of simulated students on held-out images.
      properties:
        students:
          const: simulated
          default: simulated
          title: Students
          type: string
        accuracy:
          title: Accuracy
          type: number
        random_accuracy:
          description: The same after class-balanced random lessons of the same size.
          title: Random Accuracy
          type: number
        curve:
          items:
            $ref: '#/components/schemas/CurvePoint'
          title: Curve
          type: array
        held_out:
          description: How many images the students were tested on.
          title: Held Out
          type: integer
        student_accuracy:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          description: 'Under `maxgrad`: the accuracy of the student that the teacher itself trained.'
          title: Student Accuracy
      required:
      - students
      - accuracy
      - random_accuracy
      - curve
      - held_out
      - student_accuracy
      title: Evaluation
      type: object
    Guide:
      additionalProperties: false
      description: Learners read it first, and see its notes again in feedback.
      properties:
        title:
          anyOf:
          - maxLength: 200
            type: string
          - type: 'null'
          default: null
          title: Title
        introduction:
          anyOf:
          - maxLength: 10000
            type: string
          - type: 'null'
          default: null
          title: Introduction
        classes:
          additionalProperties:
            maxLength: 2000
            type: string
          default: {}
          description: A note for each class, by its name.
          title: Classes
          type: object
        images:
          additionalProperties:
            maxLength: 2000
            type: string
          default: {}
          description: A note for single images, by their id.
          title: Images
          type: object
      title: Guide
      type: object
    Health:
      properties:
        status:
          const: ok
          default: ok
          title: Status
          type: string
      required:
      - status
      title: Health
      type: object
    InlineItem:
      additionalProperties: false
      description: One labelled image.
      properties:
        uri:
          minLength: 1
          title: Uri
          type: string
        label:
          minLength: 1
          title: Label
          type: string
        id:
          anyOf:
          - minLength: 1
            type: string
          - type: 'null'
          default: null
          title: Id
        split:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Split
        group:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Images of one group, such as views of one lesion, stay on one side of the split.
          title: Group
      required:
      - uri
      - label
      title: InlineItem
      type: object
    Job:
      properties:
        id:
          title: Id
          type: string
        title:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The request's `guide.title`.
          title: Title
        parent:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job that this one revises.
          title: Parent
        status:
          $ref: '#/components/schemas/Status'
        progress:
          anyOf:
          - $ref: '#/components/schemas/Progress'
          - type: 'null'
          description: Null until a worker starts.
        created_at:
          format: date-time
          title: Created At
          type: string
        started_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Started At
        finished_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Finished At
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          description: When the job and its files will be removed. Null until it is final.
          title: Expires At
        attempts:
          title: Attempts
          type: integer
        request:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: 'An echo, with `items` replaced by `item_count`, and URLs without user info or
            query.

            It never has `dataset.headers`. In a page of jobs, a long list is replaced by its length:

            `exclude` by `exclude_count`, and so on.'
          title: Request
          type: object
        upload_names:
          additionalProperties:
            type: string
          default: {}
          description: The file names of the uploads in `dataset.uri` and `dataset.labels`, by URI.
          title: Upload Names
          type: object
        error:
          anyOf:
          - $ref: '#/components/schemas/Problem'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/TeachResult'
          - type: 'null'
          default: null
      required:
      - id
      - title
      - parent
      - status
      - progress
      - created_at
      - started_at
      - finished_at
      - expires_at
      - attempts
      - request
      - upload_names
      - error
      - result
      title: Job
      type: object
    JobPage:
      description: Newest first, without results. A large page ends early, so follow `next_cursor`.
      properties:
        jobs:
          items:
            $ref: '#/components/schemas/Job'
          title: Jobs
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - jobs
      - next_cursor
      title: JobPage
      type: object
    JsonValue: {}
    LabelledImage:
      properties:
        id:
          description: The caller's own id where one was given, else the path inside the dataset.
          title: Id
          type: string
        label:
          title: Label
          type: string
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy.
          title: Image Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box. Null in an older result.
          title: Digest
      required:
      - id
      - label
      - uri
      - image_url
      - digest
      title: LabelledImage
      type: object
    MaxGradTeacher:
      additionalProperties: false
      description: 'The paper''s algorithm: teaches the images whose loss has the largest gradient.'
      properties:
        method:
          const: maxgrad
          title: Method
          type: string
        budget:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: Images in the lesson. By default 20, or two a class if that is more, within the
            pool.
          title: Budget
        seed:
          default: 0
          maximum: 4294967295
          minimum: 0
          title: Seed
          type: integer
        balance:
          default: false
          description: Pick only among the classes taught least so far. The paper does not.
          title: Balance
          type: boolean
        backbones:
          default:
          - resnet18
          description: Whose features the students see. With several, one student for each is taught at
            once.
          items:
            enum:
            - resnet18
            - resnet50
            - dinov2-small
            type: string
          maxItems: 3
          minItems: 1
          title: Backbones
          type: array
        include:
          default: []
          description: Ids of images to teach first, in this order. They count against the budget.
          items:
            type: string
          title: Include
          type: array
        student:
          default: finetune
          enum:
          - finetune
          - frozen
          title: Student
          type: string
        per_round:
          default: 1
          description: Images added before the student learns again.
          minimum: 1
          title: Per Round
          type: integer
        training:
          $ref: '#/components/schemas/Training'
      required:
      - method
      title: MaxGradTeacher
      type: object
    Notice:
      description: Something that did not stop the job, and that a person should know.
      properties:
        code:
          title: Code
          type: string
        detail:
          title: Detail
          type: string
      required:
      - code
      - detail
      title: Notice
      type: object
    PendingExport:
      description: The export is being built. Ask for it again.
      properties:
        status:
          const: building
          default: building
          title: Status
          type: string
      required:
      - status
      title: PendingExport
      type: object
    Problem:
      description: An error, of a request or of a job (RFC 9457).
      properties:
        type:
          default: about:blank
          title: Type
          type: string
        title:
          title: Title
          type: string
        status:
          title: Status
          type: integer
        code:
          description: Stable, for programs. New codes may appear in any release.
          title: Code
          type: string
        detail:
          description: The cause and the remedy, for people.
          title: Detail
          type: string
        choices:
          default: []
          description: 'Where the request can be read in several ways: each of them.'
          items:
            $ref: '#/components/schemas/Choice'
          title: Choices
          type: array
      required:
      - type
      - title
      - status
      - code
      - detail
      - choices
      title: Problem
      type: object
    Profile:
      description: How the features were computed. The same request and profile give the same set.
      properties:
        device:
          title: Device
          type: string
        backend:
          title: Backend
          type: string
        precision:
          title: Precision
          type: string
      required:
      - device
      - backend
      - precision
      title: Profile
      type: object
    Progress:
      properties:
        stage:
          description: reading, embedding, selecting or evaluating. New stages may appear in any release.
          title: Stage
          type: string
        done:
          title: Done
          type: integer
        total:
          description: 0 while it is not known.
          title: Total
          type: integer
      required:
      - stage
      - done
      - total
      title: Progress
      type: object
    Provenance:
      properties:
        version:
          title: Version
          type: string
        teacher:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: The teacher's parameters, with every default filled in.
          title: Teacher
          type: object
        backbones:
          items:
            type: string
          title: Backbones
          type: array
        weights:
          additionalProperties:
            type: string
          default: {}
          description: Which weights each backbone had.
          title: Weights
          type: object
        seconds:
          additionalProperties:
            type: number
          title: Seconds
          type: object
        profile:
          $ref: '#/components/schemas/Profile'
      required:
      - version
      - teacher
      - backbones
      - weights
      - seconds
      - profile
      title: Provenance
      type: object
    RandomTeacher:
      additionalProperties: false
      description: A seeded random lesson.
      properties:
        method:
          const: random
          title: Method
          type: string
        budget:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: Images in the lesson. By default 20, or two a class if that is more, within the
            pool.
          title: Budget
        seed:
          default: 0
          maximum: 4294967295
          minimum: 0
          title: Seed
          type: integer
        balance:
          default: true
          description: Pick only among the classes taught least so far.
          title: Balance
          type: boolean
        backbones:
          default:
          - resnet18
          description: Whose features the students see. With several, one student for each is taught at
            once.
          items:
            enum:
            - resnet18
            - resnet50
            - dinov2-small
            type: string
          maxItems: 3
          minItems: 1
          title: Backbones
          type: array
        include:
          default: []
          description: Ids of images to teach first, in this order. They count against the budget.
          items:
            type: string
          title: Include
          type: array
      required:
      - method
      title: RandomTeacher
      type: object
    Revision:
      additionalProperties: false
      description: Changes to an earlier job's request. A field that is given replaces it; `items` adds.
      properties:
        keep:
          default: false
          description: Keep the split, the quiz and every slot of the lesson that need not change.
          title: Keep
          type: boolean
        swap:
          additionalProperties:
            type: string
          default: {}
          description: For an id in the lesson, the id of the image that takes its slot. It implies `keep`.
          title: Swap
          type: object
        items:
          anyOf:
          - items:
              $ref: '#/components/schemas/InlineItem'
            type: array
          - type: 'null'
          default: null
          description: More `dataset.items`.
          title: Items
        exclude:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: '`dataset.exclude`'
          title: Exclude
        relabel:
          anyOf:
          - additionalProperties:
              type: string
            type: object
          - type: 'null'
          default: null
          description: '`dataset.relabel`'
          title: Relabel
        confirm:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: '`dataset.confirm`'
          title: Confirm
        include:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: '`teacher.include`'
          title: Include
        budget:
          anyOf:
          - minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: '`teacher.budget`'
          title: Budget
        guide:
          anyOf:
          - $ref: '#/components/schemas/Guide'
          - type: 'null'
          default: null
        hide_heatmaps:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          title: Hide Heatmaps
      title: Revision
      type: object
    Sample:
      description: What the dataset held before `dataset.sample`. Only the sample's labels were checked.
      properties:
        per_class:
          title: Per Class
          type: integer
        total_images:
          title: Total Images
          type: integer
        total_classes:
          additionalProperties:
            type: integer
          description: Images listed in each class. Those outside the sample were not opened.
          title: Total Classes
          type: object
      required:
      - per_class
      - total_images
      - total_classes
      title: Sample
      type: object
    Skipped:
      description: Everything left out is counted, and the first 100 are named.
      properties:
        count:
          default: 0
          title: Count
          type: integer
        by_code:
          additionalProperties:
            type: integer
          default: {}
          title: By Code
          type: object
        items:
          default: []
          items:
            $ref: '#/components/schemas/SkippedItem'
          title: Items
          type: array
      required:
      - count
      - by_code
      - items
      title: Skipped
      type: object
    SkippedItem:
      properties:
        id:
          title: Id
          type: string
        code:
          title: Code
          type: string
        detail:
          title: Detail
          type: string
      required:
      - id
      - code
      - detail
      title: SkippedItem
      type: object
    Status:
      description: A closed set. The last three are final.
      enum:
      - queued
      - running
      - succeeded
      - failed
      - canceled
      title: Status
      type: string
    Suspect:
      description: An image whose label may be wrong.
      properties:
        id:
          description: The caller's own id where one was given, else the path inside the dataset.
          title: Id
          type: string
        label:
          title: Label
          type: string
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy.
          title: Image Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box. Null in an older result.
          title: Digest
        resembles:
          title: Resembles
          type: string
        score:
          description: How far `resembles` leads the given label; larger is likelier wrong.
          title: Score
          type: number
      required:
      - id
      - label
      - uri
      - image_url
      - digest
      - resembles
      - score
      title: Suspect
      type: object
    TeachRequest:
      additionalProperties: false
      description: A dataset, and how to choose a lesson from it.
      properties:
        dataset:
          $ref: '#/components/schemas/DatasetSpec'
        teacher:
          oneOf:
          - $ref: '#/components/schemas/AlignedTeacher'
          - $ref: '#/components/schemas/MaxGradTeacher'
          - $ref: '#/components/schemas/CoverageTeacher'
          - $ref: '#/components/schemas/RandomTeacher'
          title: Teacher
        holdout:
          default: 0.2
          description: The share of each class to hold out, when the dataset has no test or validation
            split.
          exclusiveMaximum: 1
          minimum: 0
          title: Holdout
          type: number
        split_seed:
          default: 0
          maximum: 4294967295
          minimum: 0
          title: Split Seed
          type: integer
        quiz_size:
          default: 20
          maximum: 1000
          minimum: 0
          title: Quiz Size
          type: integer
        guide:
          anyOf:
          - $ref: '#/components/schemas/Guide'
          - type: 'null'
          default: null
        display_size:
          default: 1024
          description: The longer side of a display copy, in pixels. A smaller image is never enlarged.
          maximum: 2560
          minimum: 256
          title: Display Size
          type: integer
        hide_heatmaps:
          default: []
          description: Ids of images to teach without a heat map.
          items:
            type: string
          title: Hide Heatmaps
          type: array
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
          description: Any JSON up to 16 KB, returned as sent.
        callback_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Gets a signed POST when the job reaches a final state.
          title: Callback Url
        time_limit_seconds:
          anyOf:
          - exclusiveMinimum: 0
            type: number
          - type: 'null'
          default: null
          description: Fail the job if it runs longer. The operator's limit is the default and the most.
          title: Time Limit Seconds
      required:
      - dataset
      title: TeachRequest
      type: object
    TeachResult:
      properties:
        teaching_set:
          description: In teaching order.
          items:
            $ref: '#/components/schemas/TeachingItem'
          title: Teaching Set
          type: array
        quiz:
          items:
            $ref: '#/components/schemas/LabelledImage'
          title: Quiz
          type: array
        suspects:
          default: []
          description: The likeliest wrong labels, likeliest first, and at most 100.
          items:
            $ref: '#/components/schemas/Suspect'
          title: Suspects
          type: array
        suspect_count:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: How many suspects there are in all. Null in an older result.
          title: Suspect Count
        dataset:
          $ref: '#/components/schemas/DatasetReport'
        evaluation:
          anyOf:
          - $ref: '#/components/schemas/Evaluation'
          - type: 'null'
          description: Null when no image is held out.
        guide:
          anyOf:
          - $ref: '#/components/schemas/Guide'
          - type: 'null'
          default: null
        parent:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The id of the job of which this is a revision.
          title: Parent
        warnings:
          default: []
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
        provenance:
          $ref: '#/components/schemas/Provenance'
      required:
      - teaching_set
      - quiz
      - suspects
      - suspect_count
      - dataset
      - evaluation
      - guide
      - parent
      - warnings
      - provenance
      title: TeachResult
      type: object
    TeachingItem:
      properties:
        id:
          description: The caller's own id where one was given, else the path inside the dataset.
          title: Id
          type: string
        label:
          title: Label
          type: string
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy.
          title: Image Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box. Null in an older result.
          title: Digest
        rank:
          description: The place in the lesson, from 1.
          title: Rank
          type: integer
        score:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          description: Why the teacher chose it, on that teacher's own scale.
          title: Score
        confused_with:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The class that the simulated student most mistakes it for at this point.
          title: Confused With
        counter_example:
          anyOf:
          - $ref: '#/components/schemas/LabelledImage'
          - type: 'null'
          default: null
          description: A clear image of `confused_with` that looks most like this one. Never in the quiz.
        heatmap_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'A transparent PNG to lay over the image: what separates it from `confused_with`.'
          title: Heatmap Url
      required:
      - id
      - label
      - uri
      - image_url
      - digest
      - rank
      - score
      - confused_with
      - counter_example
      - heatmap_url
      title: TeachingItem
      type: object
    Training:
      additionalProperties: false
      description: How the fine-tuned student learns in each round.
      properties:
        epochs:
          default: 10
          maximum: 1000
          minimum: 1
          title: Epochs
          type: integer
        learning_rate:
          default: 0.001
          maximum: 1
          minimum: 0
          title: Learning Rate
          type: number
        head_learning_rate:
          default: 0.01
          exclusiveMinimum: 0
          maximum: 10
          title: Head Learning Rate
          type: number
        momentum:
          default: 0.9
          exclusiveMaximum: 1
          minimum: 0
          title: Momentum
          type: number
        weight_decay:
          default: 0.0001
          maximum: 1
          minimum: 0
          title: Weight Decay
          type: number
        augment:
          default: true
          description: Train on random crops and flips.
          title: Augment
          type: boolean
      title: Training
      type: object
    Upload:
      properties:
        uri:
          description: Give this as `dataset.uri` or `dataset.labels`.
          title: Uri
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The file's name, if the caller gave one.
          title: Name
        size:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          description: In bytes.
          title: Size
        created_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Created At
        expires_at:
          description: Each use moves this on by one retention period.
          format: date-time
          title: Expires At
          type: string
        jobs:
          default: []
          description: The jobs that use it.
          items:
            type: string
          title: Jobs
          type: array
      required:
      - uri
      - name
      - size
      - created_at
      - expires_at
      - jobs
      title: Upload
      type: object
    UploadPage:
      description: Newest first.
      properties:
        uploads:
          items:
            $ref: '#/components/schemas/Upload'
          title: Uploads
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - uploads
      - next_cursor
      title: UploadPage
      type: object
