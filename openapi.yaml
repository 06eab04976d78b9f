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
        description: The same key and body give the same job, for as long as that job is kept.
        schema:
          type: string
          maxLength: 255
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the job is final, for up to N (at most 60) seconds.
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
        description: Jobs on a page.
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
        description: '`wait=N` holds the answer until the job is final, for up to N (at most 60) seconds.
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
      summary: Select again, as a new job, with images struck or required
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: The same key and body give the same job, for as long as that job is kept.
        schema:
          type: string
          maxLength: 255
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the job is final, for up to N (at most 60) seconds.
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
      responses:
        '200':
          description: The file, with its images.
          content:
            text/csv: {}
            image/png: {}
            application/zip: {}
            application/json: {}
            application/xml: {}
            application/octet-stream: {}
            text/html: {}
          headers:
            Content-Disposition:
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /uploads:
    post:
      operationId: upload
      summary: Send an archive or a label file, to name in a job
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
      summary: Remove an upload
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
      summary: Sent to `callback_url`, signed as Standard Webhooks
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
      description: The key is missing or unknown.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: The path, host, backbone, origin or signature is not allowed.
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
      description: The job has no result.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem410:
      description: The job's files are not in the store.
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
      description: The queue is full.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: string
    Problem503:
      description: Redis, the store or a worker is away.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          schema:
            type: string
    Problem507:
      description: The disk or Redis is full.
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
        method:
          const: maxgrad-aligned
          default: maxgrad-aligned
          title: Method
          type: string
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
      required:
      - id
      - status
      - url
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
        method:
          const: coverage
          title: Method
          type: string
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
      required:
      - format
      - classes
      - images
      - splits
      - skipped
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
        class_names:
          additionalProperties:
            type: string
          default: {}
          description: The name that a learner sees, for each code in the dataset.
          title: Class Names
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
          description: An echo, with `items` replaced by `item_count`, and URLs without user info or query.
          title: Request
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
      - status
      - progress
      - created_at
      - started_at
      - finished_at
      - expires_at
      - attempts
      - request
      - error
      - result
      title: Job
      type: object
    JobPage:
      description: Newest first, without results.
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
      required:
      - id
      - label
      - uri
      - image_url
      title: LabelledImage
      type: object
    MaxGradTeacher:
      additionalProperties: false
      description: 'The paper''s algorithm: teaches the images whose loss has the largest gradient.'
      properties:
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
        method:
          const: maxgrad
          title: Method
          type: string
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
          default:
            epochs: 10
            learning_rate: 0.001
            head_learning_rate: 0.01
            momentum: 0.9
            weight_decay: 0.0001
            augment: true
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
        method:
          const: random
          title: Method
          type: string
      required:
      - method
      title: RandomTeacher
      type: object
    Revision:
      additionalProperties: false
      description: Each field that is given replaces that field of an earlier job's request.
      properties:
        exclude:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: '`dataset.exclude`'
          title: Exclude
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
      title: Revision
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
          default:
            budget: null
            seed: 0
            balance: true
            backbones:
            - resnet18
            include: []
            method: maxgrad-aligned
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
          description: The likeliest wrong labels, likeliest first. None is in the quiz.
          items:
            $ref: '#/components/schemas/Suspect'
          title: Suspects
          type: array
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
      - dataset
      - evaluation
      - guide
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
        expires_at:
          description: Each use moves this on by one retention period.
          format: date-time
          title: Expires At
          type: string
      required:
      - uri
      - expires_at
      title: Upload
      type: object
