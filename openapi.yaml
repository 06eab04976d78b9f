openapi: 3.1.0
info:
  title: maxgrad
  version: 0.2.0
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
        description: The most suspects on a page.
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
        description: Only those made from this job.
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
      summary: Change a course's guide or addresses, close it, or open it again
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
      summary: Make a link that anyone may open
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
  /courses/{id}/learners:
    parameters:
    - name: id
      in: path
      required: true
      description: The course's id.
      schema:
        type: string
    get:
      operationId: listLearners
      summary: Read the roster
      parameters:
      - name: status
        in: query
        required: false
        description: Only these.
        schema:
          type: string
          enum:
          - started
          - passed
          - failed
      - name: cohort
        in: query
        required: false
        description: Only this group.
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
      summary: Read one person's sessions and confusions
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
      summary: Read who passed, what is confused, and a study's results
      parameters:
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
      summary: Start more practice, a retest or a refresher, or find the latest of them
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
          description: One of the session's `classes`.
          maxLength: 10000
          title: Answer
          type: string
        milliseconds:
          anyOf:
          - maximum: 2147483647
            minimum: 0
            type: integer
          - type: 'null'
          default: null
          description: From the image's appearing to the answer.
          title: Milliseconds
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
          description: Whether the difference stands after allowing for the number of comparisons.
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
          description: Started and has not finished, so far.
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
      required:
      - label
      - asked
      - right
      - exam_asked
      - exam_right
      title: ClassReport
      type: object
    ClassScore:
      properties:
        right:
          title: Right
          type: integer
        asked:
          title: Asked
          type: integer
      required:
      - right
      - asked
      title: ClassScore
      type: object
    Comparison:
      description: An image of the class that the learner chose.
      properties:
        label:
          title: Label
          type: string
        image_url:
          title: Image Url
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
          default: null
          description: The guide's note on that class.
          title: Note
        look_alike:
          default: false
          description: Whether that class really resembles the right one.
          title: Look Alike
          type: boolean
      required:
      - label
      - image_url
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
        job:
          title: Job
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
          description: 'The exam''s real size: below `exam.size` where the bank is too small.'
          title: Questions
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
      required:
      - id
      - status
      - created_at
      - job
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
      - bank
      - questions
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
      title: CourseChange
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
          description: Up to 100, most missed first.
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
    CourseStatus:
      enum:
      - preparing
      - ready
      - closed
      - failed
      title: CourseStatus
      type: string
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
      required:
      - id
      - label
      - image_url
      - resembles
      - asked
      - count
      title: DisputedImage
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
    ExamResult:
      properties:
        score:
          title: Score
          type: number
        right:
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
          title: Passed
          type: boolean
        classes:
          additionalProperties:
            $ref: '#/components/schemas/ClassScore'
          description: Every class, even one that was not asked.
          title: Classes
          type: object
      required:
      - score
      - right
      - asked
      - interval
      - passed
      - classes
      title: ExamResult
      type: object
    ExamRules:
      additionalProperties: false
      properties:
        size:
          default: 24
          description: Questions in each attempt.
          maximum: 1000
          minimum: 1
          title: Size
          type: integer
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
      title: ExamRules
      type: object
    Feedback:
      properties:
        correct:
          title: Correct
          type: boolean
        label:
          title: Label
          type: string
        note:
          anyOf:
          - type: string
          - type: 'null'
          description: The guide's note on the image, else on its class.
          title: Note
        heatmap_url:
          anyOf:
          - type: string
          - type: 'null'
          title: Heatmap Url
        compare:
          anyOf:
          - $ref: '#/components/schemas/Comparison'
          - type: 'null'
          description: Null after a right answer.
      required:
      - correct
      - label
      - note
      - heatmap_url
      - compare
      title: Feedback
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
      required:
      - label
      - note
      - image_url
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
      required:
      - id
      - label
      - image_url
      - asked
      - missed
      - called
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
        status:
          description: '`passed` once any exam was passed; `failed` if all were failed; else `started`.'
          enum:
          - started
          - passed
          - failed
          title: Status
          type: string
        answers:
          title: Answers
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: Of the latest exam that was passed, else of the latest.
        attempts:
          description: Exams begun.
          title: Attempts
          type: integer
        mastery:
          $ref: '#/components/schemas/Mastery'
        url:
          description: The personal link of their latest session.
          title: Url
          type: string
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
      - status
      - answers
      - result
      - attempts
      - mastery
      - url
      - started_at
      - last_answer_at
      - cohort
      - arm
      - prolific
      - consented_at
      title: Learner
      type: object
    LearnerCounts:
      properties:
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
      required:
      - started
      - passed
      - failed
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
        status:
          description: '`passed` once any exam was passed; `failed` if all were failed; else `started`.'
          enum:
          - started
          - passed
          - failed
          title: Status
          type: string
        answers:
          title: Answers
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
          description: Of the latest exam that was passed, else of the latest.
        attempts:
          description: Exams begun.
          title: Attempts
          type: integer
        mastery:
          $ref: '#/components/schemas/Mastery'
        url:
          description: The personal link of their latest session.
          title: Url
          type: string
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
        sessions:
          description: Oldest first.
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
      - status
      - answers
      - result
      - attempts
      - mastery
      - url
      - started_at
      - last_answer_at
      - cohort
      - arm
      - prolific
      - consented_at
      - sessions
      - confusions
      title: LearnerDetail
      type: object
    LearnerPage:
      description: In the order in which they started.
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
        created_at:
          format: date-time
          title: Created At
          type: string
        learners:
          description: How many have started through it.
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
          description: How many people may start through this link.
          maximum: 1000000
          minimum: 1
          title: Max Learners
          type: integer
      title: LinkRequest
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
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        phase:
          $ref: '#/components/schemas/Phase'
        classes:
          items:
            type: string
          title: Classes
          type: array
        step:
          anyOf:
          - $ref: '#/components/schemas/Step'
          - type: 'null'
          description: Null at the end.
        progress:
          $ref: '#/components/schemas/SessionProgress'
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
          description: 'This and the next five are filled in once the session has finished. For a learner
            who may

            not review their exams, `confused` has only mistakes made in practice.'
        attempts_left:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Attempts Left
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
          description: The exam's answers, once no attempt is left. Never in a study.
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
          description: The learner's personal link. It holds the token.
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
      - kind
      - phase
      - classes
      - step
      - progress
      - result
      - pass_mark
      - class_pass_mark
      - started_at
      - finished_at
      - mastery
      - attempts_left
      - next
      - review
      - completion_code
      - return_url
      - token
      - url
      - warnings
      title: OpenedSession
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
      - keys_url
      - deployment_ids
      title: Platform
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
          description: The place in a learner's first session.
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
    ReviewedAnswer:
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
      required:
      - image_url
      - label
      - answer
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
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        phase:
          $ref: '#/components/schemas/Phase'
        classes:
          items:
            type: string
          title: Classes
          type: array
        step:
          anyOf:
          - $ref: '#/components/schemas/Step'
          - type: 'null'
          description: Null at the end.
        progress:
          $ref: '#/components/schemas/SessionProgress'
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
          description: 'This and the next five are filled in once the session has finished. For a learner
            who may

            not review their exams, `confused` has only mistakes made in practice.'
        attempts_left:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
          title: Attempts Left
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
          description: The exam's answers, once no attempt is left. Never in a study.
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
      - kind
      - phase
      - classes
      - step
      - progress
      - result
      - pass_mark
      - class_pass_mark
      - started_at
      - finished_at
      - mastery
      - attempts_left
      - next
      - review
      - completion_code
      - return_url
      title: Session
      type: object
    SessionCallback:
      description: What a course's `callback_url` is sent, at least once, for each finished session.
      properties:
        type:
          const: session.finished
          default: session.finished
          title: Type
          type: string
        id:
          description: The session's.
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
        kind:
          enum:
          - full
          - practice
          - exam
          title: Kind
          type: string
        status:
          description: The learner's, as in the roster.
          enum:
          - started
          - passed
          - failed
          title: Status
          type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ExamResult'
          - type: 'null'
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
        metadata:
          $ref: '#/components/schemas/JsonValue'
          description: The course's.
      required:
      - type
      - id
      - course
      - learner
      - name
      - kind
      - status
      - result
      - arm
      - finished_at
      - url
      - metadata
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
          description: Empty during an exam.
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
          description: The most that `done` can reach. Practice may end sooner.
          title: Total
          type: integer
        exam_size:
          description: 0 in a session without an exam.
          title: Exam Size
          type: integer
      required:
      - done
      - total
      - exam_size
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
          description: A group, such as a class or a shift, by which the roster can be filtered.
          title: Cohort
        resume:
          default: false
          description: If the learner has a session already, return their latest and start none.
          title: Resume
          type: boolean
      required:
      - learner
      title: SessionRequest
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
    Step:
      properties:
        number:
          description: From 1, counting on through the exam.
          title: Number
          type: integer
        image_url:
          title: Image Url
          type: string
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
        look_alike:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
          description: Whether it really resembles `confused_with`. Null in an older result.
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
      - uri
      - image_url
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
      required:
      - course
      - title
      - is_study
      - consent
      title: Welcome
      type: object
