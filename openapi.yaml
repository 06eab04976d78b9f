openapi: 3.1.0
info:
  title: maxgrad
  version: 0.3.0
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
      - name: parent
        in: query
        required: false
        description: Only the revisions of this job.
        schema:
          type: string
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
            ETag:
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
      - name: If-Match
        in: header
        required: false
        description: 'An `ETag`: refuse this if it has changed since.'
        schema:
          type: string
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
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '412':
          $ref: '#/components/responses/Problem412'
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
          - labels
          - suspects
      - name: language
        in: query
        required: false
        description: 'Of the learner''s words: a tag such as `es`.'
        schema:
          type: string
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
            '*/*': {}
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
  /jobs/{id}/suspects:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: listSuspects
      summary: List every image whose label may be wrong, likeliest first
      parameters:
      - name: limit
        in: query
        required: false
        description: The most images on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          default: 100
      - name: cursor
        in: query
        required: false
        description: '`next_cursor`.'
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuspectPage'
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
  /jobs/{id}/images:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: listJobImages
      summary: Browse the images that a job used; it waits up to 20 s for a page's pictures
      parameters:
      - name: label
        in: query
        required: false
        description: Only the images of this class.
        schema:
          type: string
      - name: id
        in: query
        required: false
        description: Only these images.
        schema:
          type: array
          items:
            type: string
      - name: limit
        in: query
        required: false
        description: The most images on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          default: 100
      - name: cursor
        in: query
        required: false
        description: '`next_cursor`.'
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
      - name: Prefer
        in: header
        required: false
        description: '`wait=N` holds the answer until the work is done, for up to N (at most 60) seconds.
          A busy service may answer at once.'
        schema:
          type: string
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImagePage'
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
  /jobs/{id}/thumbnails/{name}:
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
      operationId: getThumbnail
      summary: Fetch a small picture of one of a job's images; a signed URL needs no key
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
        '410':
          $ref: '#/components/responses/Problem410'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/alternatives:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: listAlternatives
      summary: List each class's next-best images, to swap into the lesson
      responses:
        '200':
          description: The images, by class.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alternatives'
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/label:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: getLabel
      summary: Read any image's label, and whether it is a suspect
      parameters:
      - name: id
        in: query
        required: true
        description: The image's id.
        schema:
          type: string
      responses:
        '200':
          description: The label.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImageLabel'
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/review.json:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: getReviewFile
      summary: Fetch the bundle's `review.json`, to save a whole copy of it
      responses:
        '200':
          description: The file as it is stored.
          content:
            application/json: {}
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /jobs/{id}/labels.json:
    parameters:
    - name: id
      in: path
      required: true
      description: The job's id.
      schema:
        type: string
    get:
      operationId: getLabelsFile
      summary: Fetch the bundle's `labels.json`, to save a whole copy of it
      responses:
        '200':
          description: The file as it is stored.
          content:
            application/json: {}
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
  /lti/registration-links:
    post:
      operationId: createRegistrationLink
      summary: Make a one-time link with which a learning platform connects itself
      responses:
        '201':
          description: Made.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RegistrationLink'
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
  /lti/platforms:
    post:
      operationId: addPlatform
      summary: Connect a learning platform by hand
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlatformRequest'
      responses:
        '201':
          description: Connected.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Platform'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    get:
      operationId: listPlatforms
      summary: List your learning platforms, and the tool's URLs
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlatformList'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /lti/platforms/{id}:
    parameters:
    - name: id
      in: path
      required: true
      description: The platform's id.
      schema:
        type: string
    patch:
      operationId: changePlatform
      summary: Edit a platform; its learners stay who they are
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlatformChange'
      responses:
        '200':
          description: Changed.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Platform'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    delete:
      operationId: removePlatform
      summary: Disconnect a platform; its learners stay on the rosters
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
  /courses:
    post:
      operationId: publishCourse
      summary: Publish a job's lesson as a course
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
              $ref: '#/components/schemas/CourseRequest'
      responses:
        '200':
          description: It became ready, or failed, during the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          headers:
            Location:
              schema:
                type: string
        '202':
          description: 'Accepted: a worker prepares it.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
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
        '409':
          $ref: '#/components/responses/Problem409'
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
    get:
      operationId: listCourses
      summary: List your courses, newest first
      parameters:
      - name: job
        in: query
        required: false
        description: Only those that teach, or once taught, its lesson.
        schema:
          type: string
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
                $ref: '#/components/schemas/CoursePage'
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
  /courses/{id}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: getCourse
      summary: Read a course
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
          description: The course, even a failed one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          headers:
            Retry-After:
              schema:
                type: string
            ETag:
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
    patch:
      operationId: changeCourse
      summary: Change a course's guide, addresses or review, close it, or open it again
      parameters:
      - name: If-Match
        in: header
        required: false
        description: 'An `ETag`: refuse this if it has changed since.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CourseChange'
      responses:
        '200':
          description: The changed course.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          headers:
            ETag:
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
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '412':
          $ref: '#/components/responses/Problem412'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    delete:
      operationId: deleteCourse
      summary: Remove a course, its files and its answers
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
  /courses/{id}/images:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: listCourseImages
      summary: Browse a course's images
      parameters:
      - name: label
        in: query
        required: false
        description: Only the images of this class.
        schema:
          type: string
      - name: id
        in: query
        required: false
        description: Only these images.
        schema:
          type: array
          items:
            type: string
      - name: limit
        in: query
        required: false
        description: The most images on a page.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          default: 100
      - name: cursor
        in: query
        required: false
        description: '`next_cursor`.'
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImagePage'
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
  /courses/{id}/images/{name}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: name
      in: path
      required: true
      description: As in an `image_url`.
      schema:
        type: string
    get:
      operationId: getCourseImage
      summary: Fetch one of a course's images; a signed URL needs no key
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
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/revise:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: reviseCourse
      summary: Correct a course, as its next version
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
              $ref: '#/components/schemas/CourseRevision'
      responses:
        '200':
          description: It was made, or failed, during the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
          headers:
            Location:
              schema:
                type: string
        '202':
          description: Made, or else `pending`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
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
        '409':
          $ref: '#/components/responses/Problem409'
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
  /courses/{id}/revise/preview:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: previewRevision
      summary: See whom a correction would affect, and change nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CourseRevision'
      responses:
        '200':
          description: The learners.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RevisionPreview'
        '400':
          $ref: '#/components/responses/Problem400'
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
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/revise/cancel:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: cancelRevision
      summary: Drop the revision that is `pending`
      responses:
        '200':
          description: The course.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Course'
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
  /courses/{id}/versions:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: listVersions
      summary: Read what each version changed, and for whom
      responses:
        '200':
          description: All.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionList'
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
  /courses/{id}/links:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: createLink
      summary: Make a link by which anyone may learn, or view the results
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
      responses:
        '201':
          description: The link.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Link'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    get:
      operationId: listLinks
      summary: List a course's links
      responses:
        '200':
          description: All.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkList'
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
  /courses/{id}/links/{link}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: link
      in: path
      required: true
      description: The link's id.
      schema:
        type: string
    delete:
      operationId: revokeLink
      summary: Let nobody else start through a link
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
  /courses/{id}/messages:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: listUndeliveredMessages
      summary: List the callbacks and grades that have not been delivered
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
          description: A page.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UndeliveredPage'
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
  /courses/{id}/messages/{message}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: message
      in: path
      required: true
      description: The message's id.
      schema:
        type: string
    delete:
      operationId: discardMessage
      summary: Stop trying to deliver a message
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
  /courses/{id}/resend:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: resendMessages
      summary: Try every undelivered message again now
      responses:
        '204':
          description: They are sent within a second.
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
  /courses/{id}/sessions:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: startSession
      summary: Start a session for one learner
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: A request with the same key and body gives what the first one made, while that is
          kept.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
      responses:
        '200':
          description: A session that was there already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
          headers:
            Location:
              schema:
                type: string
        '201':
          description: A new session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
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
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/overview:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: getOverview
      summary: Count a course's learners by status and cohort; a viewer may too
      parameters:
      - name: cohort
        in: query
        required: false
        description: Only this group.
        schema:
          type: string
      responses:
        '200':
          description: The counts.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CourseOverview'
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
  /courses/{id}/learners:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: enrolLearners
      summary: Enrol people, and get their personal links; a list may be sent again
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnrolmentRequest'
      responses:
        '200':
          description: All are enrolled.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EnrolmentReceipt'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    get:
      operationId: listLearners
      summary: Read the roster; a viewer may too
      parameters:
      - name: status
        in: query
        required: false
        description: Only these.
        schema:
          type: string
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
      - name: cohort
        in: query
        required: false
        description: Only this group.
        schema:
          type: string
      - name: changed_since
        in: query
        required: false
        description: Only those who have answered or been changed since then.
        schema:
          type: string
          format: date-time
      - name: q
        in: query
        required: false
        description: Only those with this text in their name or id.
        schema:
          type: string
      - name: in_doubt
        in: query
        required: false
        description: By `pass_in_doubt`.
        schema:
          type: boolean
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
                $ref: '#/components/schemas/LearnerPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '410':
          $ref: '#/components/responses/Problem410'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/learners/{learner}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: learner
      in: path
      required: true
      description: As in the roster.
      schema:
        type: string
    get:
      operationId: getLearner
      summary: Read one person's exams and confusions
      responses:
        '200':
          description: The learner.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LearnerDetail'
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
    patch:
      operationId: changeLearner
      summary: Rename someone, give them an attempt, revoke their pass or replace their link
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LearnerChange'
      responses:
        '200':
          description: The learner.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LearnerDetail'
        '400':
          $ref: '#/components/responses/Problem400'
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
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    delete:
      operationId: eraseLearner
      summary: Erase one person and their answers
      responses:
        '204':
          description: Gone.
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
  /courses/{id}/report:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: getReport
      summary: Read who passed, what is confused, and a study's results; a viewer may too
      parameters:
      - name: cohort
        in: query
        required: false
        description: Only this group.
        schema:
          type: string
      - name: difference
        in: query
        required: false
        description: One more for `people_needed`.
        schema:
          type: number
          minimum: 0.001
          maximum: 1
      responses:
        '200':
          description: The report.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CourseReport'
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
  /courses/{id}/export:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: exportCourse
      summary: Download a row for each learner, or for each answer
      parameters:
      - name: format
        in: query
        required: true
        description: Which file.
        schema:
          type: string
          enum:
          - learners
          - trials
      - name: cohort
        in: query
        required: false
        description: Only this group.
        schema:
          type: string
      responses:
        '200':
          description: The file.
          content:
            text/csv:
              schema:
                type: string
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
        '410':
          $ref: '#/components/responses/Problem410'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    get:
      operationId: getSession
      summary: Read a session's current step, or its result
      responses:
        '200':
          description: The session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/guide:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    get:
      operationId: getGuide
      summary: Read the guide, with an example of each class
      responses:
        '200':
          description: The guide.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionGuide'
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/answers:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    post:
      operationId: answerStep
      summary: Answer the current step; the same answer again gets the same reply
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Answer'
      responses:
        '200':
          description: It is saved.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnswerReply'
        '400':
          $ref: '#/components/responses/Problem400'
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
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/phase:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    post:
      operationId: changePhase
      summary: Go to the exam now, practise on, or finish practising
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PhaseRequest'
      responses:
        '200':
          description: The session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/Problem400'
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
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/consent:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    post:
      operationId: giveConsent
      summary: Agree to a study's consent text
      responses:
        '200':
          description: The session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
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
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/next:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    post:
      operationId: nextSession
      summary: Start more practice, a retest or a refresher, or find where the learner stands
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextRequest'
      responses:
        '200':
          description: A session that was there already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
          headers:
            Location:
              schema:
                type: string
        '201':
          description: A new session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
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
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /sessions/{id}/images/{name}:
    parameters:
    - name: id
      in: path
      required: true
      description: The session's id. Its token serves as the key.
      schema:
        type: string
    - name: name
      in: path
      required: true
      description: As in an `image_url`.
      schema:
        type: string
    get:
      operationId: getSessionImage
      summary: Fetch an image that the session has shown; a signed URL needs no token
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
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /learn/{link}/course:
    parameters:
    - name: link
      in: path
      required: true
      description: The link's id.
      schema:
        type: string
    get:
      operationId: getWelcome
      summary: Read what a shared link shows before a session starts
      security: []
      responses:
        '200':
          description: The title and any consent text.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Welcome'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '410':
          $ref: '#/components/responses/Problem410'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /learn/{link}/return:
    parameters:
    - name: link
      in: path
      required: true
      description: The link's id.
      schema:
        type: string
    post:
      operationId: comeBack
      summary: Come back to a shared link with a return code
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReturnRequest'
      responses:
        '200':
          description: A session that was there already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
          headers:
            Location:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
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
  /learn/{link}/sessions:
    parameters:
    - name: link
      in: path
      required: true
      description: The link's id.
      schema:
        type: string
    post:
      operationId: joinCourse
      summary: Start as a new learner through a shared link
      security: []
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: A request with the same key and body gives what the first one made, while that is
          kept.
        schema:
          type: string
          maxLength: 255
          minLength: 16
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
      responses:
        '201':
          description: A new session.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedSession'
          headers:
            Location:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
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
  /courses/{id}/checks:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: addChecks
      summary: Record answers that people gave in their real work
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChecksRequest'
      responses:
        '200':
          description: Saved.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChecksReceipt'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/checks/file:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: addChecksFromFile
      summary: Take one person's export from an annotation tool as their checks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckFileRequest'
      responses:
        '200':
          description: Saved.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChecksReceipt'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
  /courses/{id}/watches:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    post:
      operationId: watchProject
      summary: Turn a Label Studio project's annotations into checks from now on
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WatchRequest'
      responses:
        '200':
          description: It was watched already, and has this token now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Watch'
        '201':
          description: Watched.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Watch'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
        '507':
          $ref: '#/components/responses/Problem507'
    get:
      operationId: listWatches
      summary: List a course's watches
      responses:
        '200':
          description: All.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WatchList'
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
  /courses/{id}/watches/{watch}:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: watch
      in: path
      required: true
      description: The watch's id.
      schema:
        type: string
    delete:
      operationId: stopWatch
      summary: Stop a watch; its checks stay
      responses:
        '204':
          description: Stopped.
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
  /courses/{id}/watches/{watch}/gold:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    - name: watch
      in: path
      required: true
      description: The watch's id.
      schema:
        type: string
    post:
      operationId: addGoldTasks
      summary: Mix images whose classes the course knows into a watched project
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GoldRequest'
      responses:
        '200':
          description: The project has them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GoldReceipt'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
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
  sessionFinished:
    post:
      summary: Sent to a course's `callback_url` for each finished session, signed as Standard Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionCallback'
      responses:
        2XX:
          description: Delivered. Any other answer is tried again.
  learnerChanged:
    post:
      summary: Sent to a course's `callback_url` when a pass is regraded, revoked or runs out, signed
        as Standard Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StandingCallback'
      responses:
        2XX:
          description: Delivered. Any other answer is tried again.
  learnerSlipped:
    post:
      summary: A learner has slipped, or recovered, signed as Standard Webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WorkCallback'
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
    Problem412:
      description: It has changed since the `If-Match` tag was read.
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
    Affected:
      properties:
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
      required:
      - learner
      - name
      title: Affected
      type: object
    AffectedLearners:
      properties:
        count:
          default: 0
          title: Count
          type: integer
        learners:
          default: []
          description: The first 100.
          items:
            $ref: '#/components/schemas/Affected'
          title: Learners
          type: array
      required:
      - count
      - learners
      title: AffectedLearners
      type: object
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
    Alternatives:
      description: Images to swap into the lesson. None is taught already, held out or a suspect.
      properties:
        alternatives:
          additionalProperties:
            items:
              $ref: '#/components/schemas/LabelledImage'
            type: array
          description: For each class, its next-best images, best first.
          title: Alternatives
          type: object
      required:
      - alternatives
      title: Alternatives
      type: object
    Answer:
      additionalProperties: false
      description: The body of POST /sessions/<id>/answers.
      properties:
        step:
          maximum: 1000000
          minimum: 1
          title: Step
          type: integer
        answer:
          anyOf:
          - maxLength: 10000
            type: string
          - items:
              maxLength: 10000
              type: string
            maxItems: 1000
            type: array
          - items:
              $ref: '#/components/schemas/Tap'
            maxItems: 300
            type: array
          - type: 'null'
          description: 'By the session''s `task`: one of its `classes`, a list of them, or a list of taps.

            Null is "not sure", which is wrong.'
          title: Answer
        milliseconds:
          anyOf:
          - maximum: 2147483647
            minimum: 0
            type: integer
          - type: 'null'
          default: null
          description: From the image's appearing to the answer.
          title: Milliseconds
        image_url:
          anyOf:
          - maxLength: 4096
            type: string
          - type: 'null'
          default: null
          description: 'The step''s, as it was shown. The answer is refused if the step now has another
            image,

            because the session was moved to another phase or the image was struck.'
          title: Image Url
      required:
      - step
      - answer
      title: Answer
      type: object
    AnswerReply:
      properties:
        feedback:
          anyOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
          description: Null in an exam.
        session:
          $ref: '#/components/schemas/Session'
          description: As it was just after this answer.
      required:
      - feedback
      - session
      title: AnswerReply
      type: object
    Arm:
      additionalProperties: false
      description: One group of a study. A field that is left out takes the course's value.
      properties:
        name:
          maxLength: 100
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Name
          type: string
        job:
          anyOf:
          - maxLength: 64
            minLength: 1
            type: string
          - type: 'null'
          default: null
          title: Job
        tutor:
          anyOf:
          - enum:
            - adaptive
            - fixed
            - random
            type: string
          - type: 'null'
          default: null
          title: Tutor
        feedback:
          anyOf:
          - enum:
            - full
            - label
            type: string
          - type: 'null'
          default: null
          title: Feedback
      required:
      - name
      title: Arm
      type: object
    ArmComparison:
      properties:
        arm:
          title: Arm
          type: string
        against:
          title: Against
          type: string
        difference:
          anyOf:
          - type: number
          - type: 'null'
          title: Difference
        interval:
          anyOf:
          - items:
              type: number
            maxItems: 2
            minItems: 2
            type: array
          - type: 'null'
          description: Welch's 95% interval. Null until both arms have two scores.
          title: Interval
        clear:
          description: Whether the difference stands, allowing for the number of comparisons and for drop-outs.
          title: Clear
          type: boolean
      required:
      - arm
      - against
      - difference
      - interval
      - clear
      title: ArmComparison
      type: object
    ArmReport:
      properties:
        name:
          title: Name
          type: string
        started:
          title: Started
          type: integer
        finished:
          title: Finished
          type: integer
        dropped_out:
          description: Has answered, and has not finished so far.
          title: Dropped Out
          type: integer
        mean:
          anyOf:
          - type: number
          - type: 'null'
          description: Of the exam scores, from 0 to 1.
          title: Mean
        interval:
          anyOf:
          - items:
              type: number
            maxItems: 2
            minItems: 2
            type: array
          - type: 'null'
          description: Student's 95% interval for the mean. Null below two scores.
          title: Interval
        histogram:
          items:
            $ref: '#/components/schemas/ScoreBin'
          title: Histogram
          type: array
        median_seconds:
          anyOf:
          - type: number
          - type: 'null'
          description: From start to finish, among those who finished.
          title: Median Seconds
      required:
      - name
      - started
      - finished
      - dropped_out
      - mean
      - interval
      - histogram
      - median_seconds
      title: ArmReport
      type: object
    BankClass:
      description: What the course holds of one class.
      properties:
        label:
          title: Label
          type: string
        practice:
          title: Practice
          type: integer
        exam:
          title: Exam
          type: integer
        example_url:
          anyOf:
          - type: string
          - type: 'null'
          description: The image that the guide shows.
          title: Example Url
      required:
      - label
      - practice
      - exam
      - example_url
      title: BankClass
      type: object
    BrowsedImage:
      properties:
        id:
          title: Id
          type: string
        label:
          description: 'Under `all` and `find`, a caption: `labels`, joined by commas.'
          title: Label
          type: string
        labels:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          title: Labels
        objects:
          anyOf:
          - items:
              $ref: '#/components/schemas/FoundObject'
            type: array
          - type: 'null'
          default: null
          title: Objects
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          description: 'Null for a job''s image whose picture could not be made yet: see `warnings`.'
          title: Image Url
        use:
          description: A job's images are `lesson`, `exam` (held out), `practice` (the rest) or `unused`.
          enum:
          - lesson
          - practice
          - example
          - exam
          - spare
          - unused
          - struck
          title: Use
          type: string
      required:
      - id
      - label
      - labels
      - objects
      - image_url
      - use
      title: BrowsedImage
      type: object
    BurnedInText:
      description: DICOM images that may have text, such as a patient's name, in their pixels.
      properties:
        count:
          title: Count
          type: integer
        ids:
          description: The first 100.
          items:
            type: string
          title: Ids
          type: array
        allowed:
          description: Until the request has `dataset.allow_burned_in_text`, courses and exports are refused.
          title: Allowed
          type: boolean
      required:
      - count
      - ids
      - allowed
      title: BurnedInText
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
    Certificate:
      properties:
        passed_at:
          format: date-time
          title: Passed At
          type: string
        version:
          title: Version
          type: integer
        expires_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Expires At
        revoked:
          anyOf:
          - type: string
          - type: 'null'
          description: The owner's reason.
          title: Revoked
      required:
      - passed_at
      - version
      - expires_at
      - revoked
      title: Certificate
      type: object
    Check:
      additionalProperties: false
      description: One person's answer on an image whose class is known.
      properties:
        id:
          description: Your own. Sending it again replaces this check.
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Id
          type: string
        learner:
          description: An unknown learner is enrolled. An email address matches whatever its case.
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Learner
          type: string
        label:
          description: The right class.
          maxLength: 1000
          minLength: 1
          title: Label
          type: string
        answer:
          anyOf:
          - maxLength: 1000
            minLength: 1
            type: string
          - type: 'null'
          description: The class that they gave. Null is "not sure", or a class that the course lacks.
          title: Answer
        at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          description: 'When they answered. Default: when the check first arrived.'
          title: At
        image:
          anyOf:
          - maxLength: 1000
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: If this is the id of one of the course's images, a correction of it marks the check
            again.
          title: Image
      required:
      - id
      - learner
      - label
      - answer
      title: Check
      type: object
    CheckFileRequest:
      additionalProperties: false
      description: 'The body of POST /courses/<id>/checks/file: one person''s export from an annotation
        tool.'
      properties:
        learner:
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Learner
          type: string
        uri:
          description: The export, as `POST /uploads` named it. It needs no images.
          maxLength: 200
          pattern: ^upload:\w+$
          title: Uri
          type: string
        format:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: This and the rest are as in a job's `dataset`, for a file with several readings.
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
        label_separator:
          anyOf:
          - minLength: 1
            type: string
          - type: 'null'
          default: null
          title: Label Separator
        label_files:
          default: []
          items:
            type: string
          title: Label Files
          type: array
        encoding:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Encoding
      required:
      - learner
      - uri
      title: CheckFileRequest
      type: object
    ChecksReceipt:
      properties:
        saved:
          title: Saved
          type: integer
        enrolled:
          description: Learners who were new.
          title: Enrolled
          type: integer
        slipped:
          description: The learners whom these checks flagged.
          items:
            type: string
          title: Slipped
          type: array
        warnings:
          default: []
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - saved
      - enrolled
      - slipped
      - warnings
      title: ChecksReceipt
      type: object
    ChecksRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/checks. If any check is refused, none is saved.
      properties:
        checks:
          items:
            $ref: '#/components/schemas/Check'
          maxItems: 10000
          title: Checks
          type: array
      required:
      - checks
      title: ChecksRequest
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
    ClassReport:
      properties:
        label:
          title: Label
          type: string
        asked:
          description: In practice and exams together.
          title: Asked
          type: integer
        right:
          title: Right
          type: integer
        exam_asked:
          title: Exam Asked
          type: integer
        exam_right:
          title: Exam Right
          type: integer
        false_alarms:
          default: 0
          description: The times that it was claimed, and was not there.
          title: False Alarms
          type: integer
        difficulty:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          description: As for an image.
          title: Difficulty
      required:
      - label
      - asked
      - right
      - exam_asked
      - exam_right
      - false_alarms
      - difficulty
      title: ClassReport
      type: object
    ClassScore:
      properties:
        right:
          title: Right
          type: integer
        asked:
          description: Under the tasks `all` and `find`, these two count occurrences.
          title: Asked
          type: integer
        false_alarms:
          default: 0
          description: The times that it was claimed, and was not there.
          title: False Alarms
          type: integer
      required:
      - right
      - asked
      - false_alarms
      title: ClassScore
      type: object
    Cohort:
      properties:
        name:
          title: Name
          type: string
        learners:
          $ref: '#/components/schemas/LearnerCounts'
      required:
      - name
      - learners
      title: Cohort
      type: object
    Comparison:
      description: An image of another class, to set beside one.
      properties:
        label:
          title: Label
          type: string
        image_url:
          title: Image Url
          type: string
        boxes:
          default: []
          description: 'Under `find`: where that class is in the image.'
          items:
            items:
              type: number
            maxItems: 4
            minItems: 4
            type: array
          title: Boxes
          type: array
        note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The guide's note on that class.
          title: Note
        look_alike:
          default: false
          description: Whether the two classes really resemble each other.
          title: Look Alike
          type: boolean
      required:
      - label
      - image_url
      - boxes
      - note
      - look_alike
      title: Comparison
      type: object
    Confusion:
      properties:
        label:
          description: The right class.
          title: Label
          type: string
        answer:
          description: What it was called.
          title: Answer
          type: string
        count:
          title: Count
          type: integer
      required:
      - label
      - answer
      - count
      title: Confusion
      type: object
    CorrectedObject:
      additionalProperties: false
      description: Its box is in fractions of the picture's width and height, from the top left.
      properties:
        label:
          maxLength: 1000
          minLength: 1
          title: Label
          type: string
        x:
          maximum: 1
          minimum: 0
          title: X
          type: number
        y:
          maximum: 1
          minimum: 0
          title: Y
          type: number
        width:
          exclusiveMinimum: 0
          maximum: 1
          title: Width
          type: number
        height:
          exclusiveMinimum: 0
          maximum: 1
          title: Height
          type: number
      required:
      - label
      - x
      - y
      - width
      - height
      title: CorrectedObject
      type: object
    Course:
      properties:
        id:
          title: Id
          type: string
        status:
          $ref: '#/components/schemas/CourseStatus'
        created_at:
          format: date-time
          title: Created At
          type: string
        version:
          default: 1
          title: Version
          type: integer
        pending:
          anyOf:
          - $ref: '#/components/schemas/PendingVersion'
          - type: 'null'
          default: null
        job:
          title: Job
          type: string
        task:
          default: name
          enum:
          - name
          - all
          - find
          title: Task
          type: string
        guide:
          $ref: '#/components/schemas/Guide'
        tutor:
          enum:
          - adaptive
          - fixed
          - random
          title: Tutor
          type: string
        feedback:
          enum:
          - full
          - label
          title: Feedback
          type: string
        max_practice:
          title: Max Practice
          type: integer
        exam:
          $ref: '#/components/schemas/ExamRules'
        callback_url:
          anyOf:
          - type: string
          - type: 'null'
          description: Without its user info and query.
          title: Callback Url
        return_url:
          anyOf:
          - type: string
          - type: 'null'
          title: Return Url
        metadata:
          $ref: '#/components/schemas/JsonValue'
        study:
          anyOf:
          - $ref: '#/components/schemas/Study'
          - type: 'null'
          description: With each arm's fields and the seed filled in.
        classes:
          description: Empty while the course is being prepared.
          items:
            type: string
          title: Classes
          type: array
        groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          description: The classes of each group. Empty in a list of courses.
          title: Groups
          type: object
        bank:
          description: Empty in a list of courses, too.
          items:
            $ref: '#/components/schemas/BankClass'
          title: Bank
          type: array
        questions:
          anyOf:
          - type: integer
          - type: 'null'
          description: 'The most that an exam asks: below `exam.size` where the bank is too small.'
          title: Questions
        exam_length:
          anyOf:
          - $ref: '#/components/schemas/ExamLength'
          - type: 'null'
          default: null
          description: Null while the course is being prepared, and in a list of courses.
        learners:
          $ref: '#/components/schemas/LearnerCounts'
          description: By status.
        warnings:
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
        error:
          anyOf:
          - $ref: '#/components/schemas/Problem'
          - type: 'null'
          description: 'Why it failed. On a ready course: why its latest revision did, which changed nothing.'
      required:
      - id
      - status
      - created_at
      - version
      - pending
      - job
      - task
      - guide
      - tutor
      - feedback
      - max_practice
      - exam
      - callback_url
      - return_url
      - metadata
      - study
      - classes
      - groups
      - bank
      - questions
      - exam_length
      - learners
      - warnings
      - error
      title: Course
      type: object
    CourseChange:
      additionalProperties: false
      description: The body of PATCH /courses/<id>. A field that is left out stays, and null clears it.
      properties:
        guide:
          anyOf:
          - $ref: '#/components/schemas/Guide'
          - type: 'null'
          default: null
          description: Each field that is given replaces that field of the guide.
        callback_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Callback Url
        return_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Return Url
        status:
          anyOf:
          - enum:
            - ready
            - closed
            type: string
          - type: 'null'
          default: null
          title: Status
        exam:
          anyOf:
          - $ref: '#/components/schemas/ReviewChange'
          - type: 'null'
          default: null
          description: 'Any other change of the exam makes a new version: see POST /courses/<id>/revise.'
      title: CourseChange
      type: object
    CourseOverview:
      description: What a viewer may know of a course, and its cohorts.
      properties:
        id:
          title: Id
          type: string
        title:
          anyOf:
          - type: string
          - type: 'null'
          title: Title
        version:
          title: Version
          type: integer
        task:
          enum:
          - name
          - all
          - find
          title: Task
          type: string
        is_study:
          title: Is Study
          type: boolean
        classes:
          items:
            type: string
          title: Classes
          type: array
        pass_mark:
          title: Pass Mark
          type: number
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          description: The one to which the counts are held, by the query or by a viewer's link.
          title: Cohort
        learners:
          $ref: '#/components/schemas/LearnerCounts'
        passes_in_doubt:
          title: Passes In Doubt
          type: integer
        cohorts:
          description: By name.
          items:
            $ref: '#/components/schemas/Cohort'
          title: Cohorts
          type: array
      required:
      - id
      - title
      - version
      - task
      - is_study
      - classes
      - pass_mark
      - cohort
      - learners
      - passes_in_doubt
      - cohorts
      title: CourseOverview
      type: object
    CoursePage:
      description: Newest first.
      properties:
        courses:
          items:
            $ref: '#/components/schemas/Course'
          title: Courses
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - courses
      - next_cursor
      title: CoursePage
      type: object
    CourseReport:
      properties:
        learners:
          $ref: '#/components/schemas/LearnerCounts'
        classes:
          items:
            $ref: '#/components/schemas/ClassReport'
          title: Classes
          type: array
        confusions:
          description: The wrong answers, commonest first. `classes` has the right ones.
          items:
            $ref: '#/components/schemas/Confusion'
          title: Confusions
          type: array
        images:
          description: Up to 100, most missed first. This and `disputed` are empty for a viewer.
          items:
            $ref: '#/components/schemas/ImageReport'
          title: Images
          type: array
        disputed:
          items:
            $ref: '#/components/schemas/DisputedImage'
          title: Disputed
          type: array
        curve:
          items:
            $ref: '#/components/schemas/PracticePoint'
          title: Curve
          type: array
        histogram:
          description: Of each learner's `result`.
          items:
            $ref: '#/components/schemas/ScoreBin'
          title: Histogram
          type: array
        arms:
          anyOf:
          - items:
              $ref: '#/components/schemas/ArmReport'
            type: array
          - type: 'null'
          default: null
          description: This and the rest are only in a study.
          title: Arms
        comparisons:
          anyOf:
          - items:
              $ref: '#/components/schemas/ArmComparison'
            type: array
          - type: 'null'
          default: null
          title: Comparisons
        people_needed:
          anyOf:
          - items:
              $ref: '#/components/schemas/PeopleNeeded'
            type: array
          - type: 'null'
          default: null
          title: People Needed
        winner:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The arm that is clearly ahead of every other, if there is one.
          title: Winner
        conclusion:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: What the scores support, in a sentence.
          title: Conclusion
      required:
      - learners
      - classes
      - confusions
      - images
      - disputed
      - curve
      - histogram
      - arms
      - comparisons
      - people_needed
      - winner
      - conclusion
      title: CourseReport
      type: object
    CourseRequest:
      additionalProperties: false
      description: The body of POST /courses.
      properties:
        job:
          description: A job that has succeeded.
          maxLength: 64
          minLength: 1
          title: Job
          type: string
        guide:
          anyOf:
          - $ref: '#/components/schemas/Guide'
          - type: 'null'
          default: null
          description: Each field that is given replaces that field of the job's guide.
        tutor:
          default: adaptive
          enum:
          - adaptive
          - fixed
          - random
          title: Tutor
          type: string
        feedback:
          default: full
          description: '`label` shows the right class and nothing else.'
          enum:
          - full
          - label
          title: Feedback
          type: string
        max_practice:
          default: 60
          description: The most practice images in a session. The default rises to fit a lesson or many
            classes.
          maximum: 5000
          minimum: 1
          title: Max Practice
          type: integer
        exam:
          $ref: '#/components/schemas/ExamRules'
        callback_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: Gets a signed POST for each finished session.
          title: Callback Url
        return_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: Offered to the learner at the end.
          title: Return Url
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
          description: Any JSON up to 16 KB, returned as sent, in callbacks too.
        study:
          anyOf:
          - $ref: '#/components/schemas/Study'
          - type: 'null'
          default: null
      required:
      - job
      title: CourseRequest
      type: object
    CourseRevision:
      additionalProperties: false
      description: The body of POST /courses/<id>/revise. It adds to the earlier revisions.
      properties:
        relabel:
          additionalProperties:
            anyOf:
            - maxLength: 1000
              minLength: 1
              type: string
            - items:
                maxLength: 1000
                minLength: 1
                type: string
              type: array
            - items:
                $ref: '#/components/schemas/CorrectedObject'
              type: array
          default: {}
          description: The right class for each id. Under `all`, a list of classes; under `find`, of objects.
          title: Relabel
          type: object
        confirm:
          default: []
          description: Images whose label is right, however many learners dispute it.
          items:
            type: string
          title: Confirm
          type: array
        exclude:
          default: []
          description: 'Images to strike: nobody sees them again, and answers on them stop counting.'
          items:
            type: string
          title: Exclude
          type: array
        restore:
          default: []
          description: Struck images to put back where they were.
          items:
            type: string
          title: Restore
          type: array
        include:
          default: []
          description: 'Images to add to the lesson: the course''s own, or any of its job''s.'
          items:
            type: string
          title: Include
          type: array
        swap:
          additionalProperties:
            type: string
          default: {}
          description: For an image of the lesson or of practice, the id of the image that takes its place.
          title: Swap
          type: object
        class_names:
          additionalProperties:
            maxLength: 1000
            minLength: 1
            type: string
          default: {}
          description: A new name for each class, by its present one. The other fields use the new names.
          title: Class Names
          type: object
        tutor:
          anyOf:
          - enum:
            - adaptive
            - fixed
            - random
            type: string
          - type: 'null'
          default: null
          title: Tutor
        feedback:
          anyOf:
          - enum:
            - full
            - label
            type: string
          - type: 'null'
          default: null
          title: Feedback
        max_practice:
          anyOf:
          - maximum: 5000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
          title: Max Practice
        exam:
          anyOf:
          - $ref: '#/components/schemas/ExamRules'
          - type: 'null'
          default: null
          description: Each field that is given replaces that field, for exams that start later.
        job:
          anyOf:
          - maxLength: 64
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Take the lesson of this job, which has the course's classes or more.
          title: Job
      title: CourseRevision
      type: object
    CourseStatus:
      enum:
      - preparing
      - ready
      - closed
      - failed
      title: CourseStatus
      type: string
    CourseVersion:
      properties:
        version:
          title: Version
          type: integer
        created_at:
          format: date-time
          title: Created At
          type: string
        changes:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: The revision, as it was asked for. Empty for version 1.
          title: Changes
          type: object
        before:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: What `relabel`, `tutor`, `feedback`, `max_practice`, `exam` and `job` replaced.
          title: Before
          type: object
        regraded:
          $ref: '#/components/schemas/Regraded'
      required:
      - version
      - created_at
      - changes
      - before
      - regraded
      title: CourseVersion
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
        scale:
          additionalProperties:
            items:
              type: number
            type: array
          default: {}
          description: For each kind of values of over 8 bits, those that are shown as black and as white.
          title: Scale
          type: object
        burned_in_text:
          anyOf:
          - $ref: '#/components/schemas/BurnedInText'
          - type: 'null'
          default: null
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
        reading:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          default: {}
          description: The fields of `dataset` that ask for the reading that was used.
          title: Reading
          type: object
        class_groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          description: A class is in one group at most.
          title: Class Groups
          type: object
        empty_images:
          default: 0
          description: 'Under `all` and `find`: the images used that the dataset marks as holding nothing.'
          title: Empty Images
          type: integer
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
      - scale
      - burned_in_text
      - format
      - classes
      - images
      - splits
      - skipped
      - label_files
      - label_column
      - group_column
      - reading
      - class_groups
      - empty_images
      - choices
      - sample
      - digest
      title: DatasetReport
      type: object
    DatasetSpec:
      additionalProperties: false
      description: Give either `uri` or `items`.
      properties:
        scale:
          anyOf:
          - items:
              type: number
            maxItems: 2
            minItems: 2
            type: array
          - additionalProperties:
              items:
                type: number
              maxItems: 2
              minItems: 2
              type: array
            type: object
          default: {}
          description: 'The values shown as black and as white in pictures of over 8 bits: `[100, 4000]`,
            or a pair

            for each kind of values, as the report gives them. Default: measured on a sample.'
          title: Scale
        bands:
          default: []
          description: 'The bands or channels of a TIFF to show, from 1: one as grey, or red, green and
            blue.'
          items:
            minimum: 1
            type: integer
          maxItems: 3
          title: Bands
          type: array
        allow_burned_in_text:
          default: false
          description: You have looked at the images in the report's `burned_in_text`, and learners may
            see them.
          title: Allow Burned In Text
          type: boolean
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
        label_separator:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'What stands between the labels in a cell that holds several. Default: detected.

            The empty string makes each cell one label.'
          title: Label Separator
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
        class_groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          description: 'Classes that are shown and practised together, as in `{"Gulls": ["Herring", "Common"]}`.

            Default: the dataset''s own taxonomy, if it has one.'
          title: Class Groups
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
        token:
          anyOf:
          - pattern: ^\s*[ -~]+\s*$
            type: string
          - type: 'null'
          default: null
          description: For a Label Studio project as `uri`, of either kind. It is kept as one of `headers`.
          title: Token
      title: DatasetSpec
      type: object
    DisputedImage:
      description: An image that learners who passed keep calling another class. Its label may be wrong.
      properties:
        id:
          title: Id
          type: string
        label:
          title: Label
          type: string
        image_url:
          title: Image Url
          type: string
        resembles:
          title: Resembles
          type: string
        asked:
          description: Learners who passed and were asked it.
          title: Asked
          type: integer
        count:
          description: Those of them who called it `resembles`.
          title: Count
          type: integer
        is_exam:
          default: false
          title: Is Exam
          type: boolean
      required:
      - id
      - label
      - image_url
      - resembles
      - asked
      - count
      - is_exam
      title: DisputedImage
      type: object
    Enrolled:
      properties:
        learner:
          description: As the roster spells it.
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          title: Cohort
        url:
          description: Their personal link.
          title: Url
          type: string
        is_new:
          title: Is New
          type: boolean
      required:
      - learner
      - name
      - cohort
      - url
      - is_new
      title: Enrolled
      type: object
    Enrollee:
      additionalProperties: false
      description: For someone who is enrolled already, a field that is left out stays.
      properties:
        learner:
          description: Your own id for the person.
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Learner
          type: string
        name:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Name
        cohort:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Cohort
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
          description: Any JSON up to 16 KB, returned in the roster, and in callbacks as `learner_metadata`.
        return_url:
          anyOf:
          - maxLength: 2048
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: In place of the course's.
          title: Return Url
        language:
          anyOf:
          - maxLength: 35
            pattern: ^[A-Za-z]{2,8}(-[A-Za-z0-9]+)*$
            type: string
          - type: 'null'
          default: null
          title: Language
      required:
      - learner
      title: Enrollee
      type: object
    EnrolmentReceipt:
      properties:
        learners:
          description: One for each in the request, in its order.
          items:
            $ref: '#/components/schemas/Enrolled'
          title: Learners
          type: array
        warnings:
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - learners
      - warnings
      title: EnrolmentReceipt
      type: object
    EnrolmentRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/learners.
      properties:
        learners:
          items:
            $ref: '#/components/schemas/Enrollee'
          maxItems: 5000
          minItems: 1
          title: Learners
          type: array
      required:
      - learners
      title: EnrolmentRequest
      type: object
    Evaluation:
      description: 'Class-balanced accuracy of simulated students on held-out images.


        Under `all` and `find` they say of each class whether it is present, and 0.5 is chance.'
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
    ExamLength:
      description: How many questions an attempt may have. A fixed exam has one length.
      properties:
        fewest:
          title: Fewest
          type: integer
        most:
          title: Most
          type: integer
      required:
      - fewest
      - most
      title: ExamLength
      type: object
    ExamResult:
      description: One exam, marked by the course's labels as they are now.
      properties:
        score:
          title: Score
          type: number
        right:
          description: Answers that were wholly right.
          title: Right
          type: integer
        asked:
          title: Asked
          type: integer
        interval:
          description: Wilson's 95% interval for the score.
          items:
            type: number
          maxItems: 2
          minItems: 2
          title: Interval
          type: array
        passed:
          description: This exam's verdict. Where the person stands is their `status`.
          title: Passed
          type: boolean
        classes:
          additionalProperties:
            $ref: '#/components/schemas/ClassScore'
          description: Every class, even one that was not asked.
          title: Classes
          type: object
        practise:
          default: []
          description: After a failure, the classes to practise, weakest first.
          items:
            type: string
          title: Practise
          type: array
        version:
          default: 1
          description: Of the course, under which the verdict was earned.
          title: Version
          type: integer
        attempt_returned:
          default: false
          description: After a correction this exam would have gone on, so it does not count.
          title: Attempt Returned
          type: boolean
      required:
      - score
      - right
      - asked
      - interval
      - passed
      - classes
      - practise
      - version
      - attempt_returned
      title: ExamResult
      type: object
    ExamRules:
      additionalProperties: false
      properties:
        size:
          anyOf:
          - maximum: 1000
            minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: Questions in each attempt. With null, an exam goes on until its verdict is clear.
          title: Size
        pass_mark:
          default: 0.8
          description: 'The share of right answers that passes: 0.8 is 80%.'
          maximum: 1
          minimum: 0
          title: Pass Mark
          type: number
        class_pass_mark:
          anyOf:
          - maximum: 1
            minimum: 0
            type: number
          - type: 'null'
          default: null
          description: If set, the share that a learner must also reach in each class that was asked.
          title: Class Pass Mark
        attempts:
          default: 3
          description: Exams for each learner. A study allows one.
          maximum: 100
          minimum: 1
          title: Attempts
          type: integer
        critical:
          default: []
          description: Classes that must each be shown, on their own, to reach the pass mark.
          items:
            maxLength: 1000
            minLength: 1
            type: string
          maxItems: 1000
          title: Critical
          type: array
        valid_days:
          anyOf:
          - maximum: 36500
            minimum: 1
            type: integer
          - type: 'null'
          default: null
          description: How long a pass lasts. With null, for ever.
          title: Valid Days
        review:
          default: false
          description: Whether a learner sees the exam's answers after their last attempt.
          title: Review
          type: boolean
      title: ExamRules
      type: object
    Feedback:
      properties:
        correct:
          title: Correct
          type: boolean
        label:
          description: The right class. Several are joined by commas, and none is empty text.
          title: Label
          type: string
        labels:
          default: []
          description: Every class in the image.
          items:
            type: string
          title: Labels
          type: array
        note:
          anyOf:
          - type: string
          - type: 'null'
          description: The guide's note on the image, else on its class.
          title: Note
        class_note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The guide's note on the class, even where the image has one of its own.
          title: Class Note
        heatmap_url:
          anyOf:
          - type: string
          - type: 'null'
          description: Null where there are `marks`.
          title: Heatmap Url
        marks:
          default: []
          items:
            $ref: '#/components/schemas/ShownMark'
          title: Marks
          type: array
        compare:
          anyOf:
          - $ref: '#/components/schemas/Comparison'
          - type: 'null'
          description: An image of the class that the learner chose. Null after a right answer.
        boxes:
          default: []
          description: This and `taps` are only for the task `find`.
          items:
            $ref: '#/components/schemas/RealBox'
          title: Boxes
          type: array
        taps:
          default: []
          items:
            $ref: '#/components/schemas/MarkedTap'
          title: Taps
          type: array
      required:
      - correct
      - label
      - labels
      - note
      - class_note
      - heatmap_url
      - marks
      - compare
      - boxes
      - taps
      title: Feedback
      type: object
    FinishedExam:
      properties:
        finished_at:
          format: date-time
          title: Finished At
          type: string
        result:
          $ref: '#/components/schemas/ExamResult'
      required:
      - finished_at
      - result
      title: FinishedExam
      type: object
    FoundObject:
      description: One object in a picture. Its box is in fractions of the picture's width and height.
      properties:
        label:
          title: Label
          type: string
        x:
          description: The left edge.
          title: X
          type: number
        y:
          description: The top edge.
          title: Y
          type: number
        width:
          title: Width
          type: number
        height:
          title: Height
          type: number
      required:
      - label
      - x
      - y
      - width
      - height
      title: FoundObject
      type: object
    GoldReceipt:
      properties:
        added:
          title: Added
          type: integer
        watch:
          $ref: '#/components/schemas/Watch'
        warnings:
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - added
      - watch
      - warnings
      title: GoldReceipt
      type: object
    GoldRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/watches/<id>/gold.
      properties:
        count:
          default: 30
          description: How many gold tasks the project is to have. Only those that it lacks are added.
          maximum: 1000
          minimum: 1
          title: Count
          type: integer
        keep_order:
          default: false
          description: Leave a project's sequential sampling as it is, although gold tasks then come last.
          title: Keep Order
          type: boolean
      title: GoldRequest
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
        marks:
          additionalProperties:
            items:
              $ref: '#/components/schemas/Mark'
            maxItems: 20
            type: array
          default: {}
          description: Boxes on single images, by their id. In feedback they replace the heat map.
          title: Marks
          type: object
      title: Guide
      type: object
    GuideClass:
      properties:
        label:
          title: Label
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          description: An example.
          title: Image Url
        boxes:
          default: []
          description: 'Under `find`: where the class is in the example.'
          items:
            items:
              type: number
            maxItems: 4
            minItems: 4
            type: array
          title: Boxes
          type: array
      required:
      - label
      - note
      - image_url
      - boxes
      title: GuideClass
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
    ImageLabel:
      properties:
        id:
          title: Id
          type: string
        label:
          title: Label
          type: string
        resembles:
          anyOf:
          - type: string
          - type: 'null'
          description: Null unless the image is a suspect.
          title: Resembles
      required:
      - id
      - label
      - resembles
      title: ImageLabel
      type: object
    ImagePage:
      description: Class by class.
      properties:
        images:
          items:
            $ref: '#/components/schemas/BrowsedImage'
          title: Images
          type: array
        total:
          title: Total
          type: integer
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        warnings:
          default: []
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - images
      - total
      - next_cursor
      - warnings
      title: ImagePage
      type: object
    ImageReport:
      properties:
        id:
          title: Id
          type: string
        label:
          title: Label
          type: string
        image_url:
          title: Image Url
          type: string
        asked:
          title: Asked
          type: integer
        missed:
          title: Missed
          type: integer
        called:
          anyOf:
          - type: string
          - type: 'null'
          description: The commonest wrong answer.
          title: Called
        is_exam:
          default: false
          description: Whether exams ask it.
          title: Is Exam
          type: boolean
        difficulty:
          anyOf:
          - type: number
          - type: 'null'
          default: null
          description: The chance that an average learner misses it. Null while too few have been asked.
          title: Difficulty
      required:
      - id
      - label
      - image_url
      - asked
      - missed
      - called
      - is_exam
      - difficulty
      title: ImageReport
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
    Introduction:
      description: A class, to be shown before it is asked.
      properties:
        label:
          title: Label
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
        image_urls:
          description: A few typical images.
          items:
            type: string
          title: Image Urls
          type: array
        boxes:
          default: []
          description: 'For each of them: under `find`, where the class is.'
          items:
            items:
              items:
                type: number
              maxItems: 4
              minItems: 4
              type: array
            type: array
          title: Boxes
          type: array
        look_alike:
          anyOf:
          - $ref: '#/components/schemas/Comparison'
          - type: 'null'
      required:
      - label
      - note
      - image_urls
      - boxes
      - look_alike
      title: Introduction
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
    JoinRequest:
      additionalProperties: false
      description: The body of POST /learn/<link>/sessions. It always makes a new learner.
      properties:
        name:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Name
        learner:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: 'The link''s `?learner=`. Prolific''s `pid` comes first. Default: an id that is
            made up.'
          title: Learner
        prolific:
          anyOf:
          - $ref: '#/components/schemas/Prolific'
          - type: 'null'
          default: null
        consent:
          default: false
          description: Whether the learner agreed to the study's consent text.
          title: Consent
          type: boolean
        language:
          anyOf:
          - maxLength: 35
            pattern: ^[A-Za-z]{2,8}(-[A-Za-z0-9]+)*$
            type: string
          - type: 'null'
          default: null
          description: 'Default: the link''s.'
          title: Language
      title: JoinRequest
      type: object
    JsonValue: {}
    LabelledImage:
      properties:
        id:
          description: The caller's own id where one was given, else the path inside the dataset.
          title: Id
          type: string
        label:
          description: 'Under `all` and `find`, a caption: `labels`, joined by commas.'
          title: Label
          type: string
        labels:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: 'Under `all` and `find`: every class that is in the picture, which may be none.'
          title: Labels
        objects:
          anyOf:
          - items:
              $ref: '#/components/schemas/FoundObject'
            type: array
          - type: 'null'
          default: null
          description: 'Under `find`: every object in the picture. Empty under `all`.'
          title: Objects
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy. A box is outlined, with some of its photo around it.
          title: Image Url
        photo_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'For a box: its whole photo, with the box outlined.'
          title: Photo Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box.
          title: Digest
      required:
      - id
      - label
      - labels
      - objects
      - uri
      - image_url
      - photo_url
      - digest
      title: LabelledImage
      type: object
    Learner:
      properties:
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        verified:
          default: false
          description: Whether they came by a personal link or by LTI. Others only typed their name or
            id.
          title: Verified
          type: boolean
        typed_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: An id that they had typed, and that the owner has since given to someone.
          title: Typed Id
        status:
          description: '`invited` until their first answer, and `started` until an exam ends. A revoked
            pass is

            `failed`.'
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
        pass_in_doubt:
          default: false
          description: After a correction, the exam that they passed would not pass. The pass stands.
          title: Pass In Doubt
          type: boolean
        answers:
          title: Answers
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: 'Of the exam on which `status` rests: the latest pass, else the latest exam.'
        attempts:
          description: Exams in which they have answered.
          title: Attempts
          type: integer
        attempts_left:
          default: 0
          title: Attempts Left
          type: integer
        extra_attempts:
          default: 0
          title: Extra Attempts
          type: integer
        mastery:
          $ref: '#/components/schemas/Mastery'
        work:
          anyOf:
          - $ref: '#/components/schemas/Work'
          - type: 'null'
          default: null
          description: Null until they have a check.
        url:
          anyOf:
          - type: string
          - type: 'null'
          description: Their personal link. Null for a viewer.
          title: Url
        started_at:
          format: date-time
          title: Started At
          type: string
        last_answer_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Last Answer At
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          title: Cohort
        arm:
          anyOf:
          - type: string
          - type: 'null'
          title: Arm
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
        prolific:
          anyOf:
          - $ref: '#/components/schemas/Prolific'
          - type: 'null'
        consented_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Consented At
      required:
      - learner
      - name
      - verified
      - typed_id
      - status
      - certificate
      - pass_in_doubt
      - answers
      - result
      - attempts
      - attempts_left
      - extra_attempts
      - mastery
      - work
      - url
      - started_at
      - last_answer_at
      - cohort
      - arm
      - metadata
      - prolific
      - consented_at
      title: Learner
      type: object
    LearnerChange:
      additionalProperties: false
      description: The body of PATCH /courses/<id>/learners/<learner>. A field that is left out stays.
      properties:
        name:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Name
        cohort:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Cohort
        extra_attempts:
          default: 0
          description: How many attempts they have beyond the course's. It replaces the earlier number.
          maximum: 1000
          minimum: 0
          title: Extra Attempts
          type: integer
        revoke:
          anyOf:
          - maxLength: 1000
            minLength: 1
            pattern: ^[^\x00]*$
            type: string
          - type: 'null'
          default: null
          description: The reason for taking their pass away, which they can read. Null gives it back.
          title: Revoke
        new_link:
          default: false
          description: Ends all their links, tokens and their return code, and makes a new personal link.
          title: New Link
          type: boolean
      title: LearnerChange
      type: object
    LearnerCounts:
      properties:
        invited:
          default: 0
          title: Invited
          type: integer
        started:
          default: 0
          title: Started
          type: integer
        passed:
          default: 0
          title: Passed
          type: integer
        failed:
          default: 0
          title: Failed
          type: integer
        expired:
          default: 0
          title: Expired
          type: integer
      required:
      - invited
      - started
      - passed
      - failed
      - expired
      title: LearnerCounts
      type: object
    LearnerDetail:
      properties:
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        verified:
          default: false
          description: Whether they came by a personal link or by LTI. Others only typed their name or
            id.
          title: Verified
          type: boolean
        typed_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: An id that they had typed, and that the owner has since given to someone.
          title: Typed Id
        status:
          description: '`invited` until their first answer, and `started` until an exam ends. A revoked
            pass is

            `failed`.'
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
        pass_in_doubt:
          default: false
          description: After a correction, the exam that they passed would not pass. The pass stands.
          title: Pass In Doubt
          type: boolean
        answers:
          title: Answers
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: 'Of the exam on which `status` rests: the latest pass, else the latest exam.'
        attempts:
          description: Exams in which they have answered.
          title: Attempts
          type: integer
        attempts_left:
          default: 0
          title: Attempts Left
          type: integer
        extra_attempts:
          default: 0
          title: Extra Attempts
          type: integer
        mastery:
          $ref: '#/components/schemas/Mastery'
        work:
          anyOf:
          - $ref: '#/components/schemas/Work'
          - type: 'null'
          default: null
          description: Null until they have a check.
        url:
          anyOf:
          - type: string
          - type: 'null'
          description: Their personal link. Null for a viewer.
          title: Url
        started_at:
          format: date-time
          title: Started At
          type: string
        last_answer_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Last Answer At
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          title: Cohort
        arm:
          anyOf:
          - type: string
          - type: 'null'
          title: Arm
        metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
        prolific:
          anyOf:
          - $ref: '#/components/schemas/Prolific'
          - type: 'null'
        consented_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Consented At
        exams:
          default: []
          description: Oldest first.
          items:
            $ref: '#/components/schemas/FinishedExam'
          title: Exams
          type: array
        sessions:
          description: Oldest first. Empty for a viewer.
          items:
            $ref: '#/components/schemas/OpenedSession'
          title: Sessions
          type: array
        confusions:
          description: Every mistake, commonest first.
          items:
            $ref: '#/components/schemas/Confusion'
          title: Confusions
          type: array
      required:
      - learner
      - name
      - verified
      - typed_id
      - status
      - certificate
      - pass_in_doubt
      - answers
      - result
      - attempts
      - attempts_left
      - extra_attempts
      - mastery
      - work
      - url
      - started_at
      - last_answer_at
      - cohort
      - arm
      - metadata
      - prolific
      - consented_at
      - exams
      - sessions
      - confusions
      title: LearnerDetail
      type: object
    LearnerPage:
      description: In the order in which they were enrolled.
      properties:
        learners:
          items:
            $ref: '#/components/schemas/Learner'
          title: Learners
          type: array
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - learners
      - next_cursor
      title: LearnerPage
      type: object
    Link:
      properties:
        id:
          title: Id
          type: string
        url:
          title: Url
          type: string
        role:
          default: learner
          enum:
          - learner
          - viewer
          title: Role
          type: string
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Cohort
        language:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Language
        created_at:
          format: date-time
          title: Created At
          type: string
        learners:
          description: How many have come by it and answered.
          title: Learners
          type: integer
        max_learners:
          title: Max Learners
          type: integer
        requests_per_minute:
          title: Requests Per Minute
          type: integer
        warnings:
          description: '`local_only` where other machines cannot open it, with how to change that safely.'
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - id
      - url
      - role
      - cohort
      - language
      - created_at
      - learners
      - max_learners
      - requests_per_minute
      - warnings
      title: Link
      type: object
    LinkList:
      description: Oldest first, without the revoked ones.
      properties:
        links:
          items:
            $ref: '#/components/schemas/Link'
          title: Links
          type: array
      required:
      - links
      title: LinkList
      type: object
    LinkRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/links, which may be left out.
      properties:
        max_learners:
          default: 1000
          description: How many people may learn through this link. A first answer takes a place.
          maximum: 1000000
          minimum: 1
          title: Max Learners
          type: integer
        role:
          default: learner
          description: A `viewer` link shows results, and no answers, and changes nothing.
          enum:
          - learner
          - viewer
          title: Role
          type: string
        cohort:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: The cohort that its learners join, or the only one that its viewer sees.
          title: Cohort
        language:
          anyOf:
          - maxLength: 35
            pattern: ^[A-Za-z]{2,8}(-[A-Za-z0-9]+)*$
            type: string
          - type: 'null'
          default: null
          description: 'A tag such as `es` or `pt-BR`. Default: the learner''s browser chooses.'
          title: Language
      title: LinkRequest
      type: object
    Mark:
      additionalProperties: false
      description: A box on an image, and what to see there.
      properties:
        box:
          description: x, y, width and height, in fractions of the picture.
          items:
            maximum: 1
            minimum: 0
            type: number
          maxItems: 4
          minItems: 4
          title: Box
          type: array
        text:
          default: ''
          maxLength: 2000
          title: Text
          type: string
      required:
      - box
      title: Mark
      type: object
    MarkedTap:
      properties:
        x:
          title: X
          type: number
        y:
          title: Y
          type: number
        label:
          title: Label
          type: string
        hit:
          description: False for a false alarm.
          title: Hit
          type: boolean
      required:
      - x
      - y
      - label
      - hit
      title: MarkedTap
      type: object
    Mastery:
      properties:
        mastered:
          items:
            type: string
          title: Mastered
          type: array
        learning:
          description: The other classes.
          items:
            type: string
          title: Learning
          type: array
        confused:
          description: The mistakes that the learner is still making, worst first.
          items:
            $ref: '#/components/schemas/Confusion'
          title: Confused
          type: array
      required:
      - mastered
      - learning
      - confused
      title: Mastery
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
    NextRequest:
      additionalProperties: false
      description: The body of POST /sessions/<id>/next.
      properties:
        kind:
          anyOf:
          - enum:
            - full
            - practice
            - exam
            type: string
          - type: 'null'
          default: null
          description: '`practice` is more practice, `exam` a retest and `full` a refresher. Null starts
            nothing.'
          title: Kind
      title: NextRequest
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
    OpenedSession:
      description: A session with the means to open it.
      properties:
        id:
          title: Id
          type: string
        course:
          title: Course
          type: string
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        title:
          anyOf:
          - type: string
          - type: 'null'
          title: Title
        language:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Language
        is_study:
          default: false
          title: Is Study
          type: boolean
        consent:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: A text that the learner has yet to agree to, by POST /sessions/<id>/consent.
          title: Consent
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        phase:
          $ref: '#/components/schemas/Phase'
        task:
          default: name
          enum:
          - name
          - all
          - find
          title: Task
          type: string
        classes:
          items:
            type: string
          title: Classes
          type: array
        groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          title: Groups
          type: object
        step:
          anyOf:
          - $ref: '#/components/schemas/Step'
          - type: 'null'
          description: Null at the end.
        progress:
          $ref: '#/components/schemas/SessionProgress'
        readiness:
          anyOf:
          - $ref: '#/components/schemas/Readiness'
          - type: 'null'
          default: null
          description: Null once the exam has an answer, and in a study.
        choices:
          default: []
          description: The phases that POST /sessions/<id>/phase can move to now.
          items:
            $ref: '#/components/schemas/Phase'
          title: Choices
          type: array
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: Null until the exam has ended, and in a session without one.
        pass_mark:
          title: Pass Mark
          type: number
        class_pass_mark:
          anyOf:
          - type: number
          - type: 'null'
          title: Class Pass Mark
        critical:
          default: []
          items:
            type: string
          title: Critical
          type: array
        status:
          default: started
          description: Where the person stands, after all their sessions.
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
          description: Of their latest pass.
        verified:
          default: false
          title: Verified
          type: boolean
        slipped:
          default: false
          description: Their checks on real work have fallen under the mark, so a refresher is due.
          title: Slipped
          type: boolean
        return_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: With this, someone who came by a shared link comes back by it.
          title: Return Code
        attempts_left:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Attempts Left
        started_at:
          format: date-time
          title: Started At
          type: string
        finished_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Finished At
        mastery:
          anyOf:
          - $ref: '#/components/schemas/Mastery'
          - type: 'null'
          default: null
          description: 'This and the next four are filled in once the session has finished. For a learner
            who may

            not review their exams, `confused` has only mistakes made in practice.'
        next:
          default: []
          description: The kinds of session that POST /sessions/<id>/next can start.
          items:
            enum:
            - full
            - practice
            - exam
            type: string
          title: Next
          type: array
        review:
          anyOf:
          - items:
              $ref: '#/components/schemas/ReviewedAnswer'
            type: array
          - type: 'null'
          default: null
          description: The exam's answers, if the course has `exam.review` and no attempt is left.
          title: Review
        completion_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Completion Code
        return_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Return Url
        arm:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Only for the owner.
          title: Arm
        token:
          title: Token
          type: string
        url:
          description: A personal link, which holds the token. It leads to wherever the learner now stands.
          title: Url
          type: string
        warnings:
          default: []
          description: 'For the owner: `local_only`, as on a shared link.'
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - id
      - course
      - learner
      - name
      - title
      - language
      - is_study
      - consent
      - kind
      - phase
      - task
      - classes
      - groups
      - step
      - progress
      - readiness
      - choices
      - result
      - pass_mark
      - class_pass_mark
      - critical
      - status
      - certificate
      - verified
      - slipped
      - return_code
      - attempts_left
      - started_at
      - finished_at
      - mastery
      - next
      - review
      - completion_code
      - return_url
      - token
      - url
      - warnings
      title: OpenedSession
      type: object
    Pair:
      description: A second image. One of the two is of each class; name the class of the step's own.
      properties:
        image_url:
          title: Image Url
          type: string
        classes:
          items:
            type: string
          maxItems: 2
          minItems: 2
          title: Classes
          type: array
      required:
      - image_url
      - classes
      title: Pair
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
    PendingVersion:
      description: A revision that a worker is preparing. Until then, the course stays as it is.
      properties:
        version:
          title: Version
          type: integer
        created_at:
          format: date-time
          title: Created At
          type: string
        changes:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          description: The revision, as it was asked for.
          title: Changes
          type: object
      required:
      - version
      - created_at
      - changes
      title: PendingVersion
      type: object
    PeopleNeeded:
      description: To see a true `difference` four times in five.
      properties:
        difference:
          title: Difference
          type: number
        per_arm:
          title: Per Arm
          type: integer
        standard_deviation:
          description: 'Of the scores: assumed until enough people have finished, and then measured.'
          title: Standard Deviation
          type: number
      required:
      - difference
      - per_arm
      - standard_deviation
      title: PeopleNeeded
      type: object
    Phase:
      enum:
      - practice
      - exam
      - finished
      title: Phase
      type: string
    PhaseRequest:
      additionalProperties: false
      description: The body of POST /sessions/<id>/phase.
      properties:
        phase:
          $ref: '#/components/schemas/Phase'
          description: One of the session's `choices`.
      required:
      - phase
      title: PhaseRequest
      type: object
    Platform:
      properties:
        id:
          title: Id
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        issuer:
          title: Issuer
          type: string
        client_id:
          title: Client Id
          type: string
        login_url:
          title: Login Url
          type: string
        token_url:
          title: Token Url
          type: string
        token_audience:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Token Audience
        keys_url:
          title: Keys Url
          type: string
        deployment_ids:
          items:
            type: string
          title: Deployment Ids
          type: array
      required:
      - id
      - name
      - issuer
      - client_id
      - login_url
      - token_url
      - token_audience
      - keys_url
      - deployment_ids
      title: Platform
      type: object
    PlatformChange:
      additionalProperties: false
      description: The body of PATCH /lti/platforms/<id>. Its learners stay who they are.
      properties:
        name:
          anyOf:
          - maxLength: 200
            type: string
          - type: 'null'
          default: null
          title: Name
        issuer:
          anyOf:
          - maxLength: 255
            minLength: 1
            pattern: ^[^\x00-\x20]+$
            type: string
          - type: 'null'
          default: null
          title: Issuer
        client_id:
          anyOf:
          - maxLength: 255
            minLength: 1
            pattern: ^[^\x00-\x20]+$
            type: string
          - type: 'null'
          default: null
          title: Client Id
        login_url:
          anyOf:
          - maxLength: 2048
            pattern: ^https?://[!-~]+$
            type: string
          - type: 'null'
          default: null
          title: Login Url
        token_url:
          anyOf:
          - maxLength: 2048
            pattern: ^https?://[!-~]+$
            type: string
          - type: 'null'
          default: null
          title: Token Url
        token_audience:
          anyOf:
          - maxLength: 255
            minLength: 1
            pattern: ^[^\x00-\x20]+$
            type: string
          - type: 'null'
          default: null
          description: Null clears this or `name`, and leaves any other field as it is.
          title: Token Audience
        keys_url:
          anyOf:
          - maxLength: 2048
            pattern: ^https?://[!-~]+$
            type: string
          - type: 'null'
          default: null
          title: Keys Url
        deployment_ids:
          anyOf:
          - items:
              maxLength: 255
              minLength: 1
              pattern: ^[^\x00-\x20]+$
              type: string
            maxItems: 100
            type: array
          - type: 'null'
          default: null
          description: The classes and learners of a deployment that is taken out go on under those that
            remain.
          title: Deployment Ids
      title: PlatformChange
      type: object
    PlatformList:
      properties:
        platforms:
          items:
            $ref: '#/components/schemas/Platform'
          title: Platforms
          type: array
        tool:
          $ref: '#/components/schemas/ToolUrls'
      required:
      - platforms
      - tool
      title: PlatformList
      type: object
    PlatformRequest:
      additionalProperties: false
      description: What a platform shows of itself once the tool has been added there by hand.
      properties:
        name:
          anyOf:
          - maxLength: 200
            type: string
          - type: 'null'
          default: null
          title: Name
        issuer:
          description: Also called the platform id.
          maxLength: 255
          minLength: 1
          pattern: ^[^\x00-\x20]+$
          title: Issuer
          type: string
        client_id:
          maxLength: 255
          minLength: 1
          pattern: ^[^\x00-\x20]+$
          title: Client Id
          type: string
        login_url:
          description: Its authentication request URL.
          maxLength: 2048
          pattern: ^https?://[!-~]+$
          title: Login Url
          type: string
        token_url:
          description: Its access token URL.
          maxLength: 2048
          pattern: ^https?://[!-~]+$
          title: Token Url
          type: string
        token_audience:
          anyOf:
          - maxLength: 255
            minLength: 1
            pattern: ^[^\x00-\x20]+$
            type: string
          - type: 'null'
          default: null
          description: What its token URL wants as `aud`, if not itself. Brightspace calls it OAuth2 Audience.
          title: Token Audience
        keys_url:
          description: Its public keyset (JWKS) URL.
          maxLength: 2048
          pattern: ^https?://[!-~]+$
          title: Keys Url
          type: string
        deployment_ids:
          description: With none, every deployment of this client id is accepted.
          items:
            maxLength: 255
            minLength: 1
            pattern: ^[^\x00-\x20]+$
            type: string
          maxItems: 100
          title: Deployment Ids
          type: array
      required:
      - issuer
      - client_id
      - login_url
      - token_url
      - keys_url
      title: PlatformRequest
      type: object
    PracticePoint:
      properties:
        step:
          description: Its number in a learner's first session.
          title: Step
          type: integer
        asked:
          title: Asked
          type: integer
        right:
          title: Right
          type: integer
        accuracy:
          title: Accuracy
          type: number
      required:
      - step
      - asked
      - right
      - accuracy
      title: PracticePoint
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
    Prolific:
      additionalProperties: false
      description: A link's PROLIFIC_PID, STUDY_ID and SESSION_ID.
      properties:
        pid:
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Pid
          type: string
        study_id:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Study Id
        session_id:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Session Id
      required:
      - pid
      title: Prolific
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
    Readiness:
      properties:
        ready:
          description: Whether the learner looks likely to pass.
          title: Ready
          type: boolean
        weak:
          description: The classes that they most need to practise.
          items:
            type: string
          title: Weak
          type: array
      required:
      - ready
      - weak
      title: Readiness
      type: object
    RealBox:
      properties:
        label:
          title: Label
          type: string
        x:
          description: The left edge.
          title: X
          type: number
        y:
          description: The top edge.
          title: Y
          type: number
        width:
          title: Width
          type: number
        height:
          title: Height
          type: number
        found:
          title: Found
          type: boolean
      required:
      - label
      - x
      - y
      - width
      - height
      - found
      title: RealBox
      type: object
    RegistrationLink:
      properties:
        url:
          description: A platform's administrator pastes it where the platform adds a tool. It works once.
          title: Url
          type: string
        expires_at:
          format: date-time
          title: Expires At
          type: string
        warnings:
          items:
            $ref: '#/components/schemas/Notice'
          title: Warnings
          type: array
      required:
      - url
      - expires_at
      - warnings
      title: RegistrationLink
      type: object
    Regraded:
      description: Whom a correction affects.
      properties:
        passed:
          $ref: '#/components/schemas/AffectedLearners'
          default:
            count: 0
            learners: []
          description: An exam that they failed now passes, and their certificate is for it.
        attempt_returned:
          $ref: '#/components/schemas/AffectedLearners'
          default:
            count: 0
            learners: []
          description: An exam that they failed would have gone on.
        pass_in_doubt:
          $ref: '#/components/schemas/AffectedLearners'
          default:
            count: 0
            learners: []
          description: They keep a pass that they would no longer get.
      required:
      - passed
      - attempt_returned
      - pass_in_doubt
      title: Regraded
      type: object
    ReturnRequest:
      additionalProperties: false
      description: The body of POST /learn/<link>/return.
      properties:
        code:
          description: A session's `return_code`. Its case, spaces and hyphens do not matter.
          maxLength: 100
          minLength: 1
          title: Code
          type: string
      required:
      - code
      title: ReturnRequest
      type: object
    ReviewChange:
      additionalProperties: false
      properties:
        review:
          description: Whether a learner sees the exam's answers after their last attempt.
          title: Review
          type: boolean
      required:
      - review
      title: ReviewChange
      type: object
    ReviewedAnswer:
      description: '`label` and `answer` are written as `Feedback.label` is.'
      properties:
        image_url:
          title: Image Url
          type: string
        label:
          title: Label
          type: string
        answer:
          title: Answer
          type: string
        correct:
          default: false
          title: Correct
          type: boolean
      required:
      - image_url
      - label
      - answer
      - correct
      title: ReviewedAnswer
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
        fields:
          additionalProperties:
            $ref: '#/components/schemas/JsonValue'
          default: {}
          description: Any other part of a request, such as a choice's `fields`. A null restores the default.
          title: Fields
          type: object
      title: Revision
      type: object
    RevisionPreview:
      description: What a revision would do, if it were sent now.
      properties:
        regraded:
          $ref: '#/components/schemas/Regraded'
      required:
      - regraded
      title: RevisionPreview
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
    ScoreBin:
      description: Scores from `low` up to but not including `high`. The last bin includes 1.
      properties:
        low:
          title: Low
          type: number
        high:
          title: High
          type: number
        count:
          title: Count
          type: integer
      required:
      - low
      - high
      - count
      title: ScoreBin
      type: object
    Session:
      properties:
        id:
          title: Id
          type: string
        course:
          title: Course
          type: string
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        title:
          anyOf:
          - type: string
          - type: 'null'
          title: Title
        language:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Language
        is_study:
          default: false
          title: Is Study
          type: boolean
        consent:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: A text that the learner has yet to agree to, by POST /sessions/<id>/consent.
          title: Consent
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        phase:
          $ref: '#/components/schemas/Phase'
        task:
          default: name
          enum:
          - name
          - all
          - find
          title: Task
          type: string
        classes:
          items:
            type: string
          title: Classes
          type: array
        groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          title: Groups
          type: object
        step:
          anyOf:
          - $ref: '#/components/schemas/Step'
          - type: 'null'
          description: Null at the end.
        progress:
          $ref: '#/components/schemas/SessionProgress'
        readiness:
          anyOf:
          - $ref: '#/components/schemas/Readiness'
          - type: 'null'
          default: null
          description: Null once the exam has an answer, and in a study.
        choices:
          default: []
          description: The phases that POST /sessions/<id>/phase can move to now.
          items:
            $ref: '#/components/schemas/Phase'
          title: Choices
          type: array
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: Null until the exam has ended, and in a session without one.
        pass_mark:
          title: Pass Mark
          type: number
        class_pass_mark:
          anyOf:
          - type: number
          - type: 'null'
          title: Class Pass Mark
        critical:
          default: []
          items:
            type: string
          title: Critical
          type: array
        status:
          default: started
          description: Where the person stands, after all their sessions.
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
          description: Of their latest pass.
        verified:
          default: false
          title: Verified
          type: boolean
        slipped:
          default: false
          description: Their checks on real work have fallen under the mark, so a refresher is due.
          title: Slipped
          type: boolean
        return_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: With this, someone who came by a shared link comes back by it.
          title: Return Code
        attempts_left:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Attempts Left
        started_at:
          format: date-time
          title: Started At
          type: string
        finished_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          default: null
          title: Finished At
        mastery:
          anyOf:
          - $ref: '#/components/schemas/Mastery'
          - type: 'null'
          default: null
          description: 'This and the next four are filled in once the session has finished. For a learner
            who may

            not review their exams, `confused` has only mistakes made in practice.'
        next:
          default: []
          description: The kinds of session that POST /sessions/<id>/next can start.
          items:
            enum:
            - full
            - practice
            - exam
            type: string
          title: Next
          type: array
        review:
          anyOf:
          - items:
              $ref: '#/components/schemas/ReviewedAnswer'
            type: array
          - type: 'null'
          default: null
          description: The exam's answers, if the course has `exam.review` and no attempt is left.
          title: Review
        completion_code:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Completion Code
        return_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Return Url
        arm:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Only for the owner.
          title: Arm
      required:
      - id
      - course
      - learner
      - name
      - title
      - language
      - is_study
      - consent
      - kind
      - phase
      - task
      - classes
      - groups
      - step
      - progress
      - readiness
      - choices
      - result
      - pass_mark
      - class_pass_mark
      - critical
      - status
      - certificate
      - verified
      - slipped
      - return_code
      - attempts_left
      - started_at
      - finished_at
      - mastery
      - next
      - review
      - completion_code
      - return_url
      title: Session
      type: object
    SessionCallback:
      description: For each finished session.
      properties:
        course:
          title: Course
          type: string
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Cohort
        verified:
          default: false
          description: False for someone who only typed this id on a shared link.
          title: Verified
          type: boolean
        status:
          description: Where the person stands, after all their exams. Act on this.
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
        attempts_left:
          default: 0
          title: Attempts Left
          type: integer
        summary:
          default: ''
          description: What happened and where the person stands, in two sentences.
          title: Summary
          type: string
        metadata:
          $ref: '#/components/schemas/JsonValue'
          description: The course's.
        learner_metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
        type:
          const: session.finished
          default: session.finished
          title: Type
          type: string
        id:
          description: The session's.
          title: Id
          type: string
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        exam_verdict:
          anyOf:
          - enum:
            - met_the_mark
            - missed_the_mark
            type: string
          - type: 'null'
          default: null
          description: Of this session's exam alone. A missed retest undoes no pass.
          title: Exam Verdict
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: Of this session's exam.
        arm:
          anyOf:
          - type: string
          - type: 'null'
          title: Arm
        finished_at:
          format: date-time
          title: Finished At
          type: string
        url:
          description: Where to read the session.
          title: Url
          type: string
      required:
      - course
      - learner
      - name
      - cohort
      - verified
      - status
      - certificate
      - attempts_left
      - summary
      - metadata
      - learner_metadata
      - type
      - id
      - kind
      - exam_verdict
      - result
      - arm
      - finished_at
      - url
      title: SessionCallback
      type: object
    SessionGuide:
      properties:
        title:
          anyOf:
          - type: string
          - type: 'null'
          title: Title
        introduction:
          anyOf:
          - type: string
          - type: 'null'
          title: Introduction
        classes:
          description: Empty while the learner is in an exam.
          items:
            $ref: '#/components/schemas/GuideClass'
          title: Classes
          type: array
      required:
      - title
      - introduction
      - classes
      title: SessionGuide
      type: object
    SessionProgress:
      properties:
        done:
          description: Answers in this phase; in the whole session once it has finished.
          title: Done
          type: integer
        total:
          description: The most that `done` can reach. Practice, and an exam of no fixed size, may end
            sooner.
          title: Total
          type: integer
        exam_size:
          description: The most questions that the exam can have. 0 in a session without an exam.
          title: Exam Size
          type: integer
        exam_fewest:
          default: 0
          description: The fewest with which it can be passed.
          title: Exam Fewest
          type: integer
        classes_met:
          default: 0
          description: 'In practice: how many classes the learner has been asked about, in any session.'
          title: Classes Met
          type: integer
      required:
      - done
      - total
      - exam_size
      - exam_fewest
      - classes_met
      title: SessionProgress
      type: object
    SessionRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/sessions.
      properties:
        learner:
          description: Your own id for the person.
          maxLength: 200
          minLength: 1
          pattern: ^[^\x00-\x1f\x7f]*$
          title: Learner
          type: string
        name:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          title: Name
        kind:
          default: full
          description: '`full` is practice and then an exam.'
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        cohort:
          anyOf:
          - maxLength: 200
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f]*$
            type: string
          - type: 'null'
          default: null
          description: A group, such as a class or a shift, by which results can be filtered.
          title: Cohort
        language:
          anyOf:
          - maxLength: 35
            pattern: ^[A-Za-z]{2,8}(-[A-Za-z0-9]+)*$
            type: string
          - type: 'null'
          default: null
          description: 'A tag such as `es`. Default: the learner''s browser chooses.'
          title: Language
        consent:
          default: false
          description: Whether they have already agreed to the study's consent text, so need not be asked.
          title: Consent
          type: boolean
        resume:
          default: false
          description: If the learner has a session already, return their current one and start none.
          title: Resume
          type: boolean
      required:
      - learner
      title: SessionRequest
      type: object
    ShownMark:
      description: What the course's owner points out in an image.
      properties:
        box:
          description: x, y, width and height, in fractions of the picture.
          items:
            type: number
          maxItems: 4
          minItems: 4
          title: Box
          type: array
        text:
          title: Text
          type: string
      required:
      - box
      - text
      title: ShownMark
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
    StandingCallback:
      description: When a learner's standing changes outside a session.
      properties:
        course:
          title: Course
          type: string
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Cohort
        verified:
          default: false
          description: False for someone who only typed this id on a shared link.
          title: Verified
          type: boolean
        status:
          description: Where the person stands, after all their exams. Act on this.
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
        attempts_left:
          default: 0
          title: Attempts Left
          type: integer
        summary:
          default: ''
          description: What happened and where the person stands, in two sentences.
          title: Summary
          type: string
        metadata:
          $ref: '#/components/schemas/JsonValue'
          description: The course's.
        learner_metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
        type:
          const: learner.changed
          default: learner.changed
          title: Type
          type: string
        cause:
          enum:
          - regraded
          - revoked
          - restored
          - expired
          title: Cause
          type: string
        version:
          description: The course's.
          title: Version
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: As in the roster.
        pass_in_doubt:
          title: Pass In Doubt
          type: boolean
        at:
          format: date-time
          title: At
          type: string
      required:
      - course
      - learner
      - name
      - cohort
      - verified
      - status
      - certificate
      - attempts_left
      - summary
      - metadata
      - learner_metadata
      - type
      - cause
      - version
      - result
      - pass_in_doubt
      - at
      title: StandingCallback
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
    Step:
      properties:
        number:
          description: From 1, counting on through the exam.
          title: Number
          type: integer
        image_url:
          title: Image Url
          type: string
        photo_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The whole photo, where `image_url` shows one box of it.
          title: Photo Url
        introductions:
          default: []
          description: Show these before the question.
          items:
            $ref: '#/components/schemas/Introduction'
          title: Introductions
          type: array
        pair:
          anyOf:
          - $ref: '#/components/schemas/Pair'
          - type: 'null'
          default: null
        group:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The group of classes that practice has reached. The image may be of an earlier
            one.
          title: Group
        id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: Only for the owner.
          title: Id
      required:
      - number
      - image_url
      - photo_url
      - introductions
      - pair
      - group
      title: Step
      type: object
    Study:
      additionalProperties: false
      description: Gives each new learner one arm, at random.
      properties:
        arms:
          description: The report compares each arm with the last, so put the control last.
          items:
            $ref: '#/components/schemas/Arm'
          maxItems: 8
          minItems: 2
          title: Arms
          type: array
        completion_code:
          anyOf:
          - maxLength: 200
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Shown to a learner who has finished the exam.
          title: Completion Code
        consent:
          anyOf:
          - maxLength: 20000
            minLength: 1
            type: string
          - type: 'null'
          default: null
          description: Plain text that a learner must agree to before a shared link starts a session.
          title: Consent
        seed:
          anyOf:
          - exclusiveMaximum: 9007199254740992
            minimum: 0
            type: integer
          - type: 'null'
          default: null
          description: 'Decides the order in which arms are given out. Default: drawn once, and shown
            here.'
          title: Seed
      required:
      - arms
      title: Study
      type: object
    Suspect:
      description: An image whose label may be wrong.
      properties:
        id:
          description: The caller's own id where one was given, else the path inside the dataset.
          title: Id
          type: string
        label:
          description: 'Under `all` and `find`, a caption: `labels`, joined by commas.'
          title: Label
          type: string
        labels:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: 'Under `all` and `find`: every class that is in the picture, which may be none.'
          title: Labels
        objects:
          anyOf:
          - items:
              $ref: '#/components/schemas/FoundObject'
            type: array
          - type: 'null'
          default: null
          description: 'Under `find`: every object in the picture. Empty under `all`.'
          title: Objects
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy. A box is outlined, with some of its photo around it.
          title: Image Url
        photo_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'For a box: its whole photo, with the box outlined.'
          title: Photo Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box.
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
      - labels
      - objects
      - uri
      - image_url
      - photo_url
      - digest
      - resembles
      - score
      title: Suspect
      type: object
    SuspectPage:
      description: Likeliest first. The first 100 are the result's `suspects`.
      properties:
        suspects:
          items:
            $ref: '#/components/schemas/Suspect'
          title: Suspects
          type: array
        total:
          title: Total
          type: integer
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - suspects
      - total
      - next_cursor
      title: SuspectPage
      type: object
    Tap:
      additionalProperties: false
      description: A point, in fractions of the picture from its top left, and the class named there.
      properties:
        x:
          maximum: 1
          minimum: 0
          title: X
          type: number
        y:
          maximum: 1
          minimum: 0
          title: Y
          type: number
        label:
          maxLength: 10000
          title: Label
          type: string
      required:
      - x
      - y
      - label
      title: Tap
      type: object
    TeachRequest:
      additionalProperties: false
      description: A dataset, and how to choose a lesson from it.
      properties:
        dataset:
          $ref: '#/components/schemas/DatasetSpec'
        task:
          default: name
          description: 'What a learner does: `name` the image''s one class, tick `all` the classes in
            it, or `find`

            each object in the whole photo.'
          enum:
          - name
          - all
          - find
          title: Task
          type: string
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
        task:
          default: name
          enum:
          - name
          - all
          - find
          title: Task
          type: string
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
        class_groups:
          additionalProperties:
            items:
              type: string
            type: array
          default: {}
          description: 'The classes of each group: the dataset''s own groups, or else classes that look
            alike. Empty

            if there are few classes and no groups. Otherwise every class is in exactly one group.'
          title: Class Groups
          type: object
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
      - task
      - teaching_set
      - quiz
      - suspects
      - suspect_count
      - dataset
      - class_groups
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
          description: 'Under `all` and `find`, a caption: `labels`, joined by commas.'
          title: Label
          type: string
        labels:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          default: null
          description: 'Under `all` and `find`: every class that is in the picture, which may be none.'
          title: Labels
        objects:
          anyOf:
          - items:
              $ref: '#/components/schemas/FoundObject'
            type: array
          - type: 'null'
          default: null
          description: 'Under `find`: every object in the picture. Empty under `all`.'
          title: Objects
        uri:
          description: Where the original lies.
          title: Uri
          type: string
        image_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The job's own display copy. A box is outlined, with some of its photo around it.
          title: Image Url
        photo_url:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: 'For a box: its whole photo, with the box outlined.'
          title: Photo Url
        digest:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: SHA-256 of the file, in hex; a crop's also covers its box.
          title: Digest
        rank:
          description: Its position in the lesson, from 1.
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
        look_alike:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
          description: Whether it really resembles `confused_with`.
          title: Look Alike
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
      - labels
      - objects
      - uri
      - image_url
      - photo_url
      - digest
      - rank
      - score
      - confused_with
      - counter_example
      - look_alike
      - heatmap_url
      title: TeachingItem
      type: object
    ToolUrls:
      description: What to enter in a platform that is registered by hand.
      properties:
        login_url:
          title: Login Url
          type: string
        launch_url:
          description: Also the redirect URI, and the URL for deep linking.
          title: Launch Url
          type: string
        keys_url:
          title: Keys Url
          type: string
      required:
      - login_url
      - launch_url
      - keys_url
      title: ToolUrls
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
    UndeliveredMessage:
      properties:
        id:
          description: A callback's `webhook-id`.
          title: Id
          type: string
        kind:
          description: For the course's `callback_url`, or for a learning platform's gradebook.
          enum:
          - callback
          - grade
          title: Kind
          type: string
        learner:
          anyOf:
          - type: string
          - type: 'null'
          title: Learner
        name:
          anyOf:
          - type: string
          - type: 'null'
          description: The learner's.
          title: Name
        created_at:
          format: date-time
          title: Created At
          type: string
        tries:
          title: Tries
          type: integer
        error:
          anyOf:
          - type: string
          - type: 'null'
          description: Why the last try failed.
          title: Error
        next_try_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          description: Null while it waits for an earlier message about the same learner.
          title: Next Try At
      required:
      - id
      - kind
      - learner
      - name
      - created_at
      - tries
      - error
      - next_try_at
      title: UndeliveredMessage
      type: object
    UndeliveredPage:
      description: Oldest first.
      properties:
        messages:
          items:
            $ref: '#/components/schemas/UndeliveredMessage'
          title: Messages
          type: array
        total:
          description: On all pages.
          title: Total
          type: integer
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      required:
      - messages
      - total
      - next_cursor
      title: UndeliveredPage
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
    VersionList:
      description: Oldest first.
      properties:
        versions:
          items:
            $ref: '#/components/schemas/CourseVersion'
          title: Versions
          type: array
      required:
      - versions
      title: VersionList
      type: object
    Watch:
      properties:
        id:
          title: Id
          type: string
        url:
          title: Url
          type: string
        title:
          description: The project's.
          title: Title
          type: string
        created_at:
          format: date-time
          title: Created At
          type: string
        last_success_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Last Success At
        last_error:
          anyOf:
          - $ref: '#/components/schemas/WatchError'
          - type: 'null'
          description: It stays after a later success.
        gold_tasks:
          title: Gold Tasks
          type: integer
        checks:
          description: That have come from this project.
          title: Checks
          type: integer
      required:
      - id
      - url
      - title
      - created_at
      - last_success_at
      - last_error
      - gold_tasks
      - checks
      title: Watch
      type: object
    WatchError:
      properties:
        code:
          title: Code
          type: string
        detail:
          title: Detail
          type: string
        at:
          format: date-time
          title: At
          type: string
      required:
      - code
      - detail
      - at
      title: WatchError
      type: object
    WatchList:
      properties:
        watches:
          items:
            $ref: '#/components/schemas/Watch'
          title: Watches
          type: array
      required:
      - watches
      title: WatchList
      type: object
    WatchRequest:
      additionalProperties: false
      description: The body of POST /courses/<id>/watches. For a project that is watched, it sets the
        token.
      properties:
        url:
          description: 'A Label Studio project, as the browser shows it: https://label.example/projects/7.'
          maxLength: 2048
          title: Url
          type: string
        token:
          description: A personal access token or a legacy one. It is never shown or logged.
          maxLength: 4096
          minLength: 1
          title: Token
          type: string
      required:
      - url
      - token
      title: WatchRequest
      type: object
    Welcome:
      description: What a shared link shows before a session starts.
      properties:
        course:
          title: Course
          type: string
        title:
          anyOf:
          - type: string
          - type: 'null'
          title: Title
        is_study:
          description: A study needs no name.
          title: Is Study
          type: boolean
        consent:
          anyOf:
          - type: string
          - type: 'null'
          title: Consent
        language:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Language
      required:
      - course
      - title
      - is_study
      - consent
      - language
      title: Welcome
      type: object
    Work:
      description: A learner's last 40 checks.
      properties:
        right:
          title: Right
          type: integer
        asked:
          title: Asked
          type: integer
        interval:
          description: Wilson's 95% interval for the accuracy.
          items:
            type: number
          maxItems: 2
          minItems: 2
          title: Interval
          type: array
        trend:
          anyOf:
          - enum:
            - rising
            - steady
            - falling
            type: string
          - type: 'null'
          description: The newer half of the last 80 checks against the older half. Null under 20 checks.
          title: Trend
        confused:
          description: Commonest first.
          items:
            $ref: '#/components/schemas/Confusion'
          title: Confused
          type: array
        slipped:
          description: Whether their work fell clearly under the pass mark, and they have passed no exam
            since.
          title: Slipped
          type: boolean
        last_check_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
          title: Last Check At
      required:
      - right
      - asked
      - interval
      - trend
      - confused
      - slipped
      - last_check_at
      title: Work
      type: object
    WorkCallback:
      description: When a learner slips, and when an exam clears that.
      properties:
        course:
          title: Course
          type: string
        learner:
          title: Learner
          type: string
        name:
          anyOf:
          - type: string
          - type: 'null'
          title: Name
        cohort:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          title: Cohort
        verified:
          default: false
          description: False for someone who only typed this id on a shared link.
          title: Verified
          type: boolean
        status:
          description: Where the person stands, after all their exams. Act on this.
          enum:
          - invited
          - started
          - passed
          - failed
          - expired
          title: Status
          type: string
        certificate:
          anyOf:
          - $ref: '#/components/schemas/Certificate'
          - type: 'null'
          default: null
        attempts_left:
          default: 0
          title: Attempts Left
          type: integer
        summary:
          default: ''
          description: What happened and where the person stands, in two sentences.
          title: Summary
          type: string
        metadata:
          $ref: '#/components/schemas/JsonValue'
          description: The course's.
        learner_metadata:
          $ref: '#/components/schemas/JsonValue'
          default: null
        type:
          enum:
          - learner.slipped
          - learner.recovered
          title: Type
          type: string
        work:
          $ref: '#/components/schemas/Work'
        url:
          anyOf:
          - type: string
          - type: 'null'
          description: Their personal link, which leads to the refresher. Null once they have recovered.
          title: Url
        at:
          format: date-time
          title: At
          type: string
      required:
      - course
      - learner
      - name
      - cohort
      - verified
      - status
      - certificate
      - attempts_left
      - summary
      - metadata
      - learner_metadata
      - type
      - work
      - url
      - at
      title: WorkCallback
      type: object
