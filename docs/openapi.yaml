openapi: 3.1.0
info:
  title: Kill Bique
  version: '1'
  description: 'Start with `POST auth/guest/`, and send its token as `Authorization:
    Bearer TOKEN`. Ignore fields, event types and error codes that you don''t know.'
paths:
  /api/v1/auth/guest/:
    post:
      operationId: createGuest
      description: Become a player, with a name alone.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuestRequest'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/login/:
    post:
      operationId: logIn
      description: Get a new token for this device.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LoginRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/logout/:
    post:
      operationId: logOut
      description: End this token, its tickets and its streams.
      tags:
      - auth
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/password/:
    post:
      operationId: changePassword
      description: Change the password. Every other token ends.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordRequest'
        required: true
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/recover/:
    post:
      operationId: recoverAccount
      description: Set a new password with a recovery code, and sign in. Every other
        token and admin session ends.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RecoveryRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecoveredSession'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/recovery-code/:
    post:
      operationId: createRecoveryCode
      description: A recovery code, in place of the last. Any change of the password
        ends it.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CurrentPasswordRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecoveryCode'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/redeem/:
    post:
      operationId: redeemTransfer
      description: Get a token for this device, with a code from another. That one
        stays signed in.
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RedemptionRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/register/:
    post:
      operationId: register
      description: 'Make an account. With a guest''s token, that guest becomes it:
        same id, token and games.'
      tags:
      - auth
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RegisterRequest'
        required: true
      security:
      - token: []
      - {}
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/auth/transfer/:
    post:
      operationId: createTransfer
      description: 'A code that signs the caller in on another device: once, within
        10 minutes.'
      tags:
      - auth
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TransferCode'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/:
    get:
      operationId: listClubs
      description: The clubs that the caller runs.
      tags:
      - clubs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
      parameters:
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
  /api/v1/clubs/{id}/join-link/:
    post:
      operationId: makeJoinLink
      description: A link by which people ask to join, in place of the last one for
        this club or league.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkForRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinLink'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    delete:
      operationId: endJoinLink
      description: End the link. `league` may be in the query or in a body.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: league
        schema:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
        description: A league of this club, in which those who join are entered.
      tags:
      - clubs
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/{id}/leagues/:
    post:
      operationId: createLeague
      description: Make a league. For organisers.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLeagueRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/{id}/members/:
    get:
      operationId: listMembers
      description: All the club's members, by name, inactive ones included.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - clubs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemberPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
    post:
      operationId: createMember
      description: Add a member.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMemberRequest'
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/{id}/members/{member}/:
    patch:
      operationId: updateMember
      description: Change the fields that are given.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: path
        name: member
        schema:
          type: string
        required: true
      tags:
      - clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMemberChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/{id}/requests/:
    get:
      operationId: listJoinRequests
      description: Those that wait, oldest first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - clubs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaitingJoinPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/clubs/{id}/requests/{asked}/approve/:
    post:
      operationId: approveJoinRequest
      description: Link its author to a new member or the one named, and enter them.
        See `already_member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: asked
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApprovalRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/clubs/{id}/requests/{asked}/decline/:
    post:
      operationId: declineJoinRequest
      description: Turn a request down. Its author may ask again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: asked
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - clubs
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/complaints/:
    post:
      operationId: complain
      description: Report someone met in a game to the operator. The same complaint
        counts once.
      tags:
      - complaints
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewComplaintRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Complaint'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/daily/:
    get:
      operationId: getDaily
      description: How the caller stands at today's deal.
      parameters:
      - in: query
        name: date
        schema:
          type: string
          format: date
        description: A game's `daily`, for one that began before today.
      tags:
      - daily
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DailyStanding'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    post:
      operationId: playDaily
      description: 'The caller''s game for today, opened the first time. There is
        one try: leaving only pauses it.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      tags:
      - daily
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/:
    get:
      operationId: listGames
      description: The caller's games and public ones, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: invited
        schema:
          type: boolean
          default: false
        description: Only waiting tables to which the caller is invited.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: query
        name: mine
        schema:
          type: boolean
          default: false
      - in: query
        name: my_turn
        schema:
          type: boolean
          default: false
      - in: query
        name: open
        schema:
          type: boolean
          default: false
        description: Only others' tables with a seat for the caller, or in play and
          not paused.
      - in: query
        name: status
        schema:
          anyOf:
          - type: string
            enum:
            - waiting
            - playing
            - finished
            - abandoned
          - type: array
            items:
              type: string
              enum:
              - waiting
              - playing
              - finished
              - abandoned
        description: Repeat it, or use commas, for several.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
    post:
      operationId: createGame
      description: Open a table. The caller is its host, in seat 0.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGameRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/:
    get:
      operationId: getGame
      description: The game as the caller may see it.
      parameters:
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        '304':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/bets/:
    post:
      operationId: placeBet
      description: Lay the caller's tile. An entry of `you.legal_bets` can be sent
        as it is.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBetRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/bots/:
    post:
      operationId: addBot
      description: Seat a bot. For the host.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BotRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/decline/:
    post:
      operationId: declineInvitation
      description: Turn an invitation down. Harmless when sent again.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/events/:
    get:
      operationId: listEvents
      description: The events after `after`, oldest first.
      parameters:
      - in: query
        name: after
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
          default: 0
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/games/{id}/hint/:
    get:
      operationId: getHint
      description: The caller's moves on their turn, weighed from what their own seat
        can see.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/hurry/:
    post:
      operationId: hurry
      description: At a table with no clock, end a turn that has lasted 2 minutes.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HurryRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/invitations/:
    post:
      operationId: invite
      description: Invite a past opponent, or someone removed from this table. For
        the host, while it waits.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvitationRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/join/:
    post:
      operationId: joinGame
      description: Sit at a public table, or by invitation. For a player already seated
        it only ends `away`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/leave/:
    post:
      operationId: leaveGame
      description: Free the caller's seat or, in play, let a bot play it.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/plays/:
    post:
      operationId: playCard
      description: Play a card.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/rematch/:
    get:
      operationId: getRematch
      description: Whether this game's rematch can still be joined. For its players.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RematchOffer'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    post:
      operationId: rematch
      description: Sit at this ended game's one rematch, opening it if need be. Answers
        with the new game.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/replay/:
    get:
      operationId: getReplay
      description: An ended game, with its seed and every hand.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/review/:
    get:
      operationId: getReview
      description: Each choice that the caller made in an ended game, judged by what
        they could see then.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: ''
        '202':
          description: It is being worked out. Ask again after `Retry-After` seconds.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/scoresheet/:
    get:
      operationId: getScoresheet
      description: The seats, the scored rounds and the result.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scoresheet'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/seats/{seat}/:
    delete:
      operationId: removeSeat
      description: Free another's seat; later seats close up. For the host, while
        the table waits.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: query
        name: colour
        schema:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          type: string
          x-spec-enum-id: 80dbbcd0a3c689c2
          minLength: 1
        description: The same check by colour, which suits a bot too.
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: player
        schema:
          type: string
          minLength: 1
          maxLength: 100
        description: 'The id of whom to remove: `stale_seat` if another sits there.'
      - in: path
        name: seat
        schema:
          type: integer
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/start/:
    post:
      operationId: startGame
      description: Deal the first round to those seated. For the host.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/stream/:
    get:
      operationId: streamGame
      description: Events as they happen, each batch followed by the view. When it
        ends, resume by `Last-Event-ID`.
      parameters:
      - in: header
        name: Last-Event-ID
        schema:
          type: integer
      - in: query
        name: after
        schema:
          type: integer
          maximum: 2147483647
          minimum: 0
      - in: query
        name: background
        schema:
          type: boolean
          default: false
        description: 'Nobody is looking: hold no notice back.'
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: ticket
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: In place of the Authorization header.
      tags:
      - games
      security:
      - token: []
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/StreamData'
          description: Server-Sent Events. The data of an unnamed message is an Event;
            of `state`, a View; of `ping`, a Ping.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/{id}/stream-ticket/:
    post:
      operationId: createStreamTicket
      description: 'A `?ticket=` for this game''s stream, for 12 hours. Keep it secret:
        it shows a hand.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - games
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/join/:
    post:
      operationId: joinByCode
      description: Sit at the table that has this code. Case, spaces and hyphens don't
        matter.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinByCodeRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/games/seek/:
    post:
      operationId: seekGame
      description: Sit with whoever else seeks a table of this size and clock or,
        with no size, play at once.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      tags:
      - games
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeekRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/join/preview/:
    post:
      operationId: previewJoin
      description: What a link is for. It tells nothing of the club's people.
      tags:
      - join
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinCodeRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinPreview'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leaderboard/:
    get:
      operationId: getLeaderboard
      description: The best 100 accounts that chose to be listed and played in the
        last 30 days.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leaderboard
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeaderPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/:
    get:
      operationId: listLeagues
      description: Published leagues and those of the caller's clubs, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: query
        name: mine
        schema:
          type: boolean
          default: false
        description: Only those of clubs where the caller is a member.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeaguePage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/{id}/:
    get:
      operationId: getLeague
      description: A league, and how it is scored.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/League'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    patch:
      operationId: updateLeague
      description: Change the settings that are given, all or none. For organisers.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLeagueChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedLeague'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/entries/:
    get:
      operationId: listEntries
      description: Everyone who is entered in the league, or has been present or seated
        in it.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leagues
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntryPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/{id}/entries/{member}/:
    patch:
      operationId: updateEntry
      description: Change the fields that are given, entering the member if need be.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: path
        name: member
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedEntryChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entry'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/:
    get:
      operationId: listMeetings
      description: The dates of all the league's meetings, latest first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MeetingPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/{id}/meetings/{date}/:
    get:
      operationId: getMeeting
      description: The meeting's tables, drawn or played.
      parameters:
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/{date}/arrivals/:
    post:
      operationId: addArrival
      description: Seat a latecomer at a smallest table of each game still to play.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ComingOrGoingRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/{date}/departures/:
    post:
      operationId: addDeparture
      description: Take a leaver off their tables. Others move only if one would have
        fewer than 3 players.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ComingOrGoingRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/{date}/draw/:
    post:
      operationId: drawMeeting
      description: Draw the games still to play, in place of any drawn before. Stages
        and tables under way stand.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/{date}/online/:
    post:
      operationId: dealOnline
      description: 'Deal a game''s tables as online games: those not begun whose players
        are all linked.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OnlineDealRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/meetings/{date}/stages/:
    post:
      operationId: seatStage
      description: Seat a stage as the next game. See `tie_at_cut` and `sheets_waiting`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewStageRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meeting'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/online-games/:
    get:
      operationId: listOnlineGames
      description: Ended online games, newest first, whether they wait, count or are
        void. For organisers.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: query
        name: status
        schema:
          enum:
          - reported
          - filled
          - void
          type: string
          x-spec-enum-id: ffc3eadce53c0513
          minLength: 1
        description: Only those that have it.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leagues
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnlineGamePage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/{id}/online-games/{game}/approve/:
    post:
      operationId: approveOnlineGame
      description: Make a reported game count. One that counts already stays so. A
        void one is `not_reported`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: game
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OnlineApprovalRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnlineGame'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/online-games/{game}/void/:
    post:
      operationId: voidOnlineGame
      description: Refuse a reported game, or stop one from counting.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: game
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OnlineVerdictRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnlineGame'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/sheets/:
    get:
      operationId: listSheets
      description: The score sheets that count, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SheetPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/leagues/{id}/sheets/{date}/{game}/{table}/:
    put:
      operationId: putSheet
      description: Enter or correct a result. Sending the stored one again changes
        nothing. See `stale_sheet`.
      parameters:
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: game
        schema:
          type: integer
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: path
        name: table
        schema:
          type: integer
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSheetRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/sheets/{date}/{game}/{table}/approve/:
    post:
      operationId: approveSheet
      description: Make a table's report count.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: game
        schema:
          type: integer
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: path
        name: table
        schema:
          type: integer
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/sheets/{date}/{game}/{table}/void/:
    post:
      operationId: voidSheet
      description: Stop a result from counting, or remove a drawn table that didn't
        play.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: For 24 hours, the same key and request change nothing more, and
          succeed as the first did.
      - in: path
        name: date
        schema:
          type: string
        required: true
      - in: path
        name: game
        schema:
          type: integer
        required: true
      - in: path
        name: id
        schema:
          type: string
        required: true
      - in: path
        name: table
        schema:
          type: integer
        required: true
      tags:
      - leagues
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/standings/:
    get:
      operationId: getStandings
      description: The whole standings, best first. Fractions are rounded to 2 decimals.
      parameters:
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      - in: query
        name: category
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Its players alone, ranked again from 1.
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
          description: ''
        '304':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/leagues/{id}/teams/:
    get:
      operationId: getTeams
      description: Teams, best first. For organisers, unless the league has `public_entries`.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - leagues
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Teams'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/lobby/:
    get:
      operationId: getLobby
      description: How many people are around.
      tags:
      - lobby
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PeopleAround'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/:
    get:
      operationId: getMe
      description: The caller's details.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    patch:
      operationId: updateMe
      description: Change the name, the birth date, or whether the caller is listed.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedMeRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    delete:
      operationId: deleteMe
      description: Leave every game, and erase credentials and personal data. Others'
        games stay whole.
      tags:
      - me
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/blocks/:
    get:
      operationId: listBlocks
      description: The people whom the caller has blocked, latest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BlockPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/me/blocks/{player}/:
    put:
      operationId: blockPlayer
      description: Keep the caller and this player apart. They are never told.
      parameters:
      - in: path
        name: player
        schema:
          type: string
        required: true
      tags:
      - me
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    delete:
      operationId: unblockPlayer
      description: Lift the caller's block, if there is one.
      parameters:
      - in: path
        name: player
        schema:
          type: string
        required: true
      tags:
      - me
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/claim/:
    post:
      operationId: claimMember
      description: Become a member by a one-use code. A wrong one is `not_found`;
        see also `already_member`.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClaimRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Membership'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/device/:
    put:
      operationId: putDevice
      description: Have notices sent to this device, until its token ends. It replaces
        the token's last one.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDeviceRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Device'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    delete:
      operationId: deleteDevice
      description: Stop this device's notices. Harmless if it gets none.
      tags:
      - me
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/export/:
    get:
      operationId: exportMe
      description: All that is held on the caller.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/join/:
    post:
      operationId: askToJoin
      description: Ask to join. Sent again, it replaces the request. `GET me/` shows
        how it stands.
      tags:
      - me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewJoinRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnJoin'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/opponents/:
    get:
      operationId: listOpponents
      description: The people whom the caller has played, latest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpponentPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/me/ratings/:
    get:
      operationId: listRatings
      description: The caller's rating after each rated game, latest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatedGamePage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/me/stats/:
    get:
      operationId: getStats
      description: 'The caller''s games, wins and bets: in finished online games,
        and on their clubs'' score sheets.'
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Stats'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/stream/:
    get:
      operationId: streamMe
      description: Each unfinished game and open invitation, now and when it changes.
        To catch up, connect again.
      parameters:
      - in: query
        name: ticket
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: From `POST me/stream-ticket/`, in place of the token.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/MyStreamData'
          description: Server-Sent Events. The data of `game` is a ShortView; of `gone`,
            a Gone; of `ping`, a Ping.
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/stream-ticket/:
    post:
      operationId: createMyStreamTicket
      description: 'A `?ticket=` for `me/stream/`, for 12 hours. Keep it secret: it
        shows codes and legal cards.'
      tags:
      - me
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/me/tokens/:
    get:
      operationId: listTokens
      description: The devices on which the caller is signed in, newest first.
      parameters:
      - in: query
        name: cursor
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        description: Comes in `next`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          default: 50
        description: Cut to 100.
      - in: header
        name: If-None-Match
        schema:
          type: string
        description: An earlier `ETag`.
      tags:
      - me
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
        '304':
          description: No response body
  /api/v1/me/tokens/{id}/:
    delete:
      operationId: deleteToken
      description: Sign that device out, which ends its streams and its notices.
      parameters:
      - in: path
        name: id
        schema:
          type: string
        required: true
      tags:
      - me
      security:
      - token: []
      responses:
        '204':
          description: No response body
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/pads/{code}/:
    get:
      operationId: getPad
      description: The table, with what has been typed so far. The code is all that
        it takes.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - pads
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PadTable'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
    put:
      operationId: putPad
      description: Keep a draft or, with `done`, report the result. See `stale_sheet`
        and `sheet_closed`.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - pads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PadEntryRequest'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PadTable'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/players/{player}/:
    get:
      operationId: getPlayer
      description: Oneself, a past opponent, or someone who chose to be listed.
      parameters:
      - in: path
        name: player
        schema:
          type: string
        required: true
      tags:
      - players
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerProfile'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/push/:
    get:
      operationId: getPushKey
      description: The server's key for Web Push.
      tags:
      - push
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushKey'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/qr/:
    get:
      operationId: getQrCode
      description: A QR code of some text, such as an invitation link.
      parameters:
      - in: query
        name: text
        schema:
          type: string
          minLength: 1
          maxLength: 300
        required: true
      tags:
      - qr
      responses:
        '200':
          content:
            image/svg+xml:
              schema:
                type: string
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
  /api/v1/rules/:
    get:
      operationId: getRules
      description: The deck that new games get, and every bet of an empty board.
      tags:
      - rules
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rules'
          description: ''
        default:
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: A refusal, which changed nothing. `code` says why.
components:
  schemas:
    AgeCategory:
      type: object
      properties:
        name:
          type: string
        born_from:
          type:
          - string
          - 'null'
          format: date
        born_until:
          type:
          - string
          - 'null'
          format: date
      required:
      - born_from
      - born_until
      - name
    ApprovalRequest:
      type: object
      properties:
        member:
          type:
          - string
          - 'null'
          minLength: 1
          description: The member that this person is. Left out, a new one is made.
          maxLength: 100
        replace:
          type: boolean
          description: 'Take that member from the player linked to them now. Left
            out: `false`.'
      additionalProperties: false
    Bet:
      type: object
      properties:
        edge:
          enum:
          - left
          - right
          - bottom
          - top
          type: string
          x-spec-enum-id: 4e2315563df32d31
        low:
          type: integer
        high:
          type:
          - integer
          - 'null'
        hearts:
          type: integer
      required:
      - edge
      - hearts
      - high
      - low
    BetMove:
      type: object
      properties:
        edge:
          enum:
          - left
          - right
          - bottom
          - top
          type: string
          x-spec-enum-id: 4e2315563df32d31
        low:
          type: integer
        high:
          type:
          - integer
          - 'null'
      required:
      - edge
      - high
      - low
    BetPlacedEvent:
      type: object
      description: '`type` is `bet_placed`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - bet_placed
          type: string
          x-spec-enum-id: 6b17a15cb2760f31
        at:
          type: string
          format: date-time
        round:
          type: integer
        turn:
          type: integer
        by:
          enum:
          - player
          - bot
          - clock
          type: string
          x-spec-enum-id: aa25cc4eb9607f05
        edge:
          enum:
          - left
          - right
          - bottom
          - top
          type: string
          x-spec-enum-id: 4e2315563df32d31
        low:
          type: integer
        high:
          type:
          - integer
          - 'null'
        hearts:
          type: integer
        seat:
          type: integer
      required:
      - at
      - by
      - edge
      - hearts
      - high
      - low
      - round
      - seat
      - seq
      - turn
      - type
    BetStats:
      type: object
      properties:
        width:
          type: string
          description: '`2_rows`, `3_rows`, `4_rows`, `bottom` or `top`.'
        placed:
          type: integer
        won:
          type: integer
        share:
          type:
          - number
          - 'null'
          format: double
          description: From 0 to 1; null if none was placed.
      required:
      - placed
      - share
      - width
      - won
    Block:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        player:
          $ref: '#/components/schemas/Player'
      required:
      - created_at
      - player
    BlockPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Block'
      required:
      - next
      - results
    BornBetweenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 1000
        born_from:
          type:
          - string
          - 'null'
          format: date
        born_until:
          type:
          - string
          - 'null'
          format: date
      required:
      - name
      additionalProperties: false
    BotRequest:
      type: object
      properties:
        level:
          enum:
          - easy
          - normal
          - hard
          type: string
          x-spec-enum-id: c68b7d75dffdd2db
        seat:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: 'The first free seat, as last seen: `stale_seat` if it no longer
            is.'
      required:
      - level
      additionalProperties: false
    CardMove:
      type: object
      properties:
        card:
          type: integer
      required:
      - card
    CardPlayedEvent:
      type: object
      description: '`type` is `card_played`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - card_played
          type: string
          x-spec-enum-id: 30206871efdd803c
        at:
          type: string
          format: date-time
        round:
          type: integer
        turn:
          type: integer
        by:
          enum:
          - player
          - bot
          - clock
          type: string
          x-spec-enum-id: aa25cc4eb9607f05
        seat:
          type: integer
        card:
          type: integer
        forced:
          type: boolean
          description: Only on a last card played by `auto_last_card`.
        trick:
          type: integer
      required:
      - at
      - by
      - card
      - round
      - seat
      - seq
      - trick
      - turn
      - type
    ChangedLeague:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        club:
          $ref: '#/components/schemas/Club'
        published:
          type: boolean
        closed:
          type: boolean
        can_play:
          type: boolean
          description: The league is open, takes online games, and admits the caller
            to them.
        scoring:
          type: string
          description: 'What one game is worth: `places`, `hearts` or `custom`.'
        counting:
          type: string
          description: 'How games add up: `sum`, `best` or `mean`.'
        best_games:
          type:
          - integer
          - 'null'
          description: How many games count, under `best`.
        min_games:
          type:
          - integer
          - 'null'
          description: The games needed for a rank, under `mean`.
        tie_breaks:
          type: array
          items:
            type: string
          description: In order, among `wins` and `hearts_per_round`.
        points_by_place:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              format: double
          description: By table size, for `custom`.
        kind:
          type: string
          description: '`season` or `tournament`.'
        team_size:
          type: integer
        age_categories:
          type: array
          items:
            $ref: '#/components/schemas/AgeCategory'
        public_entries:
          type: boolean
        pads:
          type: string
          description: '`approve`, `trust` or `off`.'
        online_games:
          type: string
          description: '`approve`, `trust` or `off`, as for `pads`.'
        created_at:
          type: string
          format: date-time
        reports_left_out:
          type: array
          items:
            $ref: '#/components/schemas/WaitingReport'
          description: 'Only when `closed` was sent as true: the reports that don''t
            count.'
      required:
      - age_categories
      - best_games
      - can_play
      - closed
      - club
      - counting
      - created_at
      - id
      - kind
      - min_games
      - name
      - online_games
      - pads
      - points_by_place
      - public_entries
      - published
      - scoring
      - team_size
      - tie_breaks
    ClaimRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          description: From an organiser. Case, spaces and hyphens don't matter.
          maxLength: 1000
      required:
      - code
      additionalProperties: false
    Club:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    ClubPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Club'
      required:
      - next
      - results
    CoachOption:
      type: object
      properties:
        move:
          allOf:
          - $ref: '#/components/schemas/Move'
          description: With `turn`, a body for `bets/` or `plays/`.
        chance:
          type: number
          format: double
          description: That the caller's bet is made, after this move and good play.
        hearts:
          type: number
          format: double
          description: '`chance` times `pays`.'
        pays:
          type: integer
          description: The hearts of the caller's bet, if it is made.
        short:
          type: number
          format: double
          description: The chance of ending below the bet.
        over:
          type: number
          format: double
          description: The chance of ending above it.
        takes_trick:
          type:
          - number
          - 'null'
          format: double
          description: The chance that this card wins. Null for a bet.
      required:
      - chance
      - hearts
      - move
      - over
      - pays
      - short
      - takes_trick
    ComingOrGoingRequest:
      type: object
      properties:
        drop_scores:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TableReadRequest'
          description: Tables under way that may be changed all the same.
          maxItems: 1000
        member:
          type: string
          minLength: 1
          maxLength: 100
        from_game:
          type: integer
          maximum: 30
          minimum: 1
      required:
      - from_game
      - member
      additionalProperties: false
    Complaint:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        id:
          type: string
        player:
          type: string
        game:
          type: string
        reason:
          enum:
          - name
          - stalling
          - cheating
          type: string
          x-spec-enum-id: 6affdf29f8d4d7cf
      required:
      - created_at
      - game
      - id
      - player
      - reason
    CurrentPasswordRequest:
      type: object
      properties:
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
      additionalProperties: false
    DailyResult:
      type: object
      properties:
        hearts:
          type: integer
        rank:
          type: integer
          description: Among `players`, and shared by equals.
        par:
          type: integer
          description: The hearts that `hard` makes from the same seat.
        spread:
          type: array
          items:
            $ref: '#/components/schemas/DailyScore'
          description: How many players made each score, the lowest first.
      required:
      - hearts
      - par
      - rank
      - spread
    DailyScore:
      type: object
      properties:
        hearts:
          type: integer
        players:
          type: integer
      required:
      - hearts
      - players
    DailyStanding:
      type: object
      properties:
        date:
          type: string
          format: date
          description: In UTC.
        game:
          type:
          - string
          - 'null'
          description: The caller's game, once opened.
        streak:
          type: integer
          description: Days in a row with a finished deal, up to today or yesterday.
        players:
          type: integer
          description: How many have finished.
        result:
          description: Null until the caller has finished.
          type:
          - object
          - 'null'
          properties:
            hearts:
              type: integer
            rank:
              type: integer
              description: Among `players`, and shared by equals.
            par:
              type: integer
              description: The hearts that `hard` makes from the same seat.
            spread:
              type: array
              items:
                $ref: '#/components/schemas/DailyScore'
              description: How many players made each score, the lowest first.
          required:
          - hearts
          - par
          - rank
          - spread
          title: DailyResult
      required:
      - date
      - game
      - players
      - result
      - streak
    Dated:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
      required:
      - created_at
    Deal:
      type: object
      properties:
        commitment:
          type: string
        seed:
          type:
          - string
          - 'null'
      required:
      - commitment
      - seed
    Decision:
      type: object
      properties:
        turn:
          type: integer
        round:
          type: integer
        played:
          $ref: '#/components/schemas/CoachOption'
        best:
          $ref: '#/components/schemas/CoachOption'
        loss:
          type: number
          format: double
          description: The hearts between them, never below 0.
      required:
      - best
      - loss
      - played
      - round
      - turn
    Device:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        platform:
          enum:
          - ios
          - android
          - web
          type: string
          x-spec-enum-id: 07115ed106932beb
        language:
          type: string
        push_token:
          type:
          - string
          - 'null'
        endpoint:
          type:
          - string
          - 'null'
          description: A browser's.
      required:
      - created_at
      - endpoint
      - language
      - platform
      - push_token
    DrawRequest:
      type: object
      properties:
        drop_scores:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/TableReadRequest'
          description: Tables under way that may be changed all the same.
          maxItems: 1000
        members:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: Everyone who is here. The withdrawn aren't seated.
          maxItems: 1000
        games:
          type: integer
          maximum: 30
          minimum: 1
          description: In all, those before `from_game` included.
        size:
          type:
          - integer
          - 'null'
          maximum: 6
          minimum: 3
          description: The preferred table size.
        from_game:
          type:
          - integer
          - 'null'
          maximum: 30
          minimum: 1
          description: Left out, the first that no table has begun.
      required:
      - games
      - members
      additionalProperties: false
    Entry:
      type: object
      properties:
        member:
          $ref: '#/components/schemas/NamedMember'
        categories:
          type: array
          items:
            type: string
          description: Those given, then those of the birth date.
        team:
          type:
          - string
          - 'null'
        withdrawn:
          type: boolean
      required:
      - categories
      - member
      - team
      - withdrawn
    EntryPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
      required:
      - next
      - results
    Event:
      anyOf:
      - $ref: '#/components/schemas/SeatTakenEvent'
      - $ref: '#/components/schemas/SeatFreedEvent'
      - $ref: '#/components/schemas/SeatAwayEvent'
      - $ref: '#/components/schemas/SeatBackEvent'
      - $ref: '#/components/schemas/GameStartedEvent'
      - $ref: '#/components/schemas/RoundStartedEvent'
      - $ref: '#/components/schemas/BetPlacedEvent'
      - $ref: '#/components/schemas/CardPlayedEvent'
      - $ref: '#/components/schemas/TrickWonEvent'
      - $ref: '#/components/schemas/RoundScoredEvent'
      - $ref: '#/components/schemas/GameFinishedEvent'
      - $ref: '#/components/schemas/GameAbandonedEvent'
      - $ref: '#/components/schemas/GameUpdatedEvent'
      - $ref: '#/components/schemas/RematchOfferedEvent'
      - $ref: '#/components/schemas/OtherEvent'
    EventPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - next
      - results
    Export:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/ExportedProfile'
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/Dated'
        games:
          type: array
          items:
            $ref: '#/components/schemas/ExportedGame'
        memberships:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: What each club holds on the player.
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/ExportedInvitation'
          description: Those sent to the player.
        removals:
          type: array
          items:
            $ref: '#/components/schemas/ExportedRemoval'
          description: Tables whose host removed the player.
        blocks:
          type: array
          items:
            $ref: '#/components/schemas/Block'
          description: Those made by the player.
        complaints:
          type: array
          items:
            $ref: '#/components/schemas/Complaint'
          description: Those made by the player.
        barred:
          type: boolean
          description: From public tables.
        rating:
          $ref: '#/components/schemas/Rating'
        listed:
          type: boolean
        ratings:
          type: array
          items:
            $ref: '#/components/schemas/RatedGame'
        daily:
          type: array
          items:
            $ref: '#/components/schemas/ExportedDaily'
        requests:
          type: array
          items:
            $ref: '#/components/schemas/OwnJoin'
        has_recovery_code:
          type: boolean
        devices:
          type: array
          items:
            $ref: '#/components/schemas/Device'
        notices:
          type: array
          items:
            $ref: '#/components/schemas/ExportedNotice'
          description: Those that are still kept.
      required:
      - barred
      - blocks
      - complaints
      - daily
      - devices
      - games
      - has_recovery_code
      - invitations
      - listed
      - memberships
      - notices
      - player
      - rating
      - ratings
      - removals
      - requests
      - tokens
    ExportedBet:
      type: object
      properties:
        round:
          type: integer
        turn:
          type: integer
        by:
          enum:
          - player
          - bot
          - clock
          type: string
          x-spec-enum-id: aa25cc4eb9607f05
        edge:
          enum:
          - left
          - right
          - bottom
          - top
          type: string
          x-spec-enum-id: 4e2315563df32d31
        low:
          type: integer
        high:
          type:
          - integer
          - 'null'
      required:
      - by
      - edge
      - high
      - low
      - round
      - turn
    ExportedDaily:
      type: object
      properties:
        date:
          type: string
          format: date
        game:
          type: string
        hearts:
          type:
          - integer
          - 'null'
      required:
      - date
      - game
      - hearts
    ExportedGame:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        id:
          type: string
        status:
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          type: string
          x-spec-enum-id: 20df985ee1b60cb8
        seat:
          type: integer
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          type: string
          x-spec-enum-id: 80dbbcd0a3c689c2
        bets:
          type: array
          items:
            $ref: '#/components/schemas/ExportedBet'
        plays:
          type: array
          items:
            $ref: '#/components/schemas/ExportedPlay'
      required:
      - bets
      - colour
      - created_at
      - id
      - plays
      - seat
      - status
    ExportedInvitation:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        game:
          type: string
        is_open:
          type: boolean
      required:
      - created_at
      - game
      - is_open
    ExportedNotice:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        type:
          type: string
        game:
          type: string
      required:
      - created_at
      - game
      - type
    ExportedPlay:
      type: object
      properties:
        round:
          type: integer
        turn:
          type: integer
        by:
          enum:
          - player
          - bot
          - clock
          type: string
          x-spec-enum-id: aa25cc4eb9607f05
        trick:
          type: integer
        card:
          type: integer
      required:
      - by
      - card
      - round
      - trick
      - turn
    ExportedProfile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        username:
          type:
          - string
          - 'null'
        guest:
          type: boolean
        birth_date:
          type:
          - string
          - 'null'
          format: date
        created_at:
          type: string
          format: date-time
      required:
      - birth_date
      - created_at
      - guest
      - id
      - name
      - username
    ExportedRemoval:
      type: object
      properties:
        game:
          type: string
      required:
      - game
    FieldError:
      type: object
      properties:
        field:
          type: string
          description: Empty when the fault is in the request as a whole.
        detail:
          type: string
      required:
      - detail
      - field
    GameAbandonedEvent:
      type: object
      description: '`type` is `game_abandoned`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - game_abandoned
          type: string
          x-spec-enum-id: 47f91da08996c7e4
        at:
          type: string
          format: date-time
      required:
      - at
      - seq
      - type
    GameFinishedEvent:
      type: object
      description: '`type` is `game_finished`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - game_finished
          type: string
          x-spec-enum-id: 031ae9b9fd7d969f
        at:
          type: string
          format: date-time
        hearts:
          type: array
          items:
            type: integer
        ranks:
          type: array
          items:
            type: integer
      required:
      - at
      - hearts
      - ranks
      - seq
      - type
    GamePage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShortView'
      required:
      - next
      - results
    GameStartedEvent:
      type: object
      description: '`type` is `game_started`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - game_started
          type: string
          x-spec-enum-id: fa2dd39a85343f99
        at:
          type: string
          format: date-time
        size:
          type: integer
      required:
      - at
      - seq
      - size
      - type
    GameUpdatedEvent:
      type: object
      description: '`type` is `game_updated`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - game_updated
          type: string
          x-spec-enum-id: 4f6a4a61bf7a7966
        at:
          type: string
          format: date-time
      required:
      - at
      - seq
      - type
    Gone:
      type: object
      properties:
        id:
          type: string
          description: A game at which the caller no longer has a seat or an invitation.
      required:
      - id
    GuestRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: 1 to 40 characters once trimmed, with no control characters.
          maxLength: 1000
      required:
      - name
      additionalProperties: false
    HeadToHead:
      type: object
      properties:
        games:
          type: integer
          description: Finished games together, outside any league.
        ahead:
          type: integer
          description: Those in which the caller made more hearts. A forfeit is last
            place.
        level:
          type: integer
        behind:
          type: integer
      required:
      - ahead
      - behind
      - games
      - level
    Hint:
      type: object
      properties:
        turn:
          type: integer
        options:
          type: array
          items:
            $ref: '#/components/schemas/CoachOption'
          description: The best first.
      required:
      - options
      - turn
    HurryRequest:
      type: object
      properties:
        turn:
          type: integer
          maximum: 2147483647
          minimum: 0
      required:
      - turn
      additionalProperties: false
    InvitationRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: An id.
          maxLength: 100
      required:
      - player
      additionalProperties: false
    JoinByCodeRequest:
      type: object
      properties:
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 80dbbcd0a3c689c2
        code:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - code
      additionalProperties: false
    JoinCodeRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          description: What follows `#/enrol/` in the link.
          maxLength: 100
      required:
      - code
      additionalProperties: false
    JoinLink:
      type: object
      properties:
        code:
          type: string
        url:
          type: string
      required:
      - code
      - url
    JoinPreview:
      type: object
      properties:
        club:
          $ref: '#/components/schemas/Club'
        league:
          description: Its `id` and `name`.
          type:
          - object
          - 'null'
          properties:
            id:
              type: string
            name:
              type: string
          required:
          - id
          - name
          title: Club
      required:
      - club
      - league
    JoinRequest:
      type: object
      properties:
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 80dbbcd0a3c689c2
      additionalProperties: false
    Leader:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        rating:
          $ref: '#/components/schemas/Rating'
        rank:
          type: integer
          description: Shared by equals.
      required:
      - player
      - rank
      - rating
    LeaderPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Leader'
      required:
      - next
      - results
    League:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        club:
          $ref: '#/components/schemas/Club'
        published:
          type: boolean
        closed:
          type: boolean
        can_play:
          type: boolean
          description: The league is open, takes online games, and admits the caller
            to them.
        scoring:
          type: string
          description: 'What one game is worth: `places`, `hearts` or `custom`.'
        counting:
          type: string
          description: 'How games add up: `sum`, `best` or `mean`.'
        best_games:
          type:
          - integer
          - 'null'
          description: How many games count, under `best`.
        min_games:
          type:
          - integer
          - 'null'
          description: The games needed for a rank, under `mean`.
        tie_breaks:
          type: array
          items:
            type: string
          description: In order, among `wins` and `hearts_per_round`.
        points_by_place:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              format: double
          description: By table size, for `custom`.
        kind:
          type: string
          description: '`season` or `tournament`.'
        team_size:
          type: integer
        age_categories:
          type: array
          items:
            $ref: '#/components/schemas/AgeCategory'
        public_entries:
          type: boolean
        pads:
          type: string
          description: '`approve`, `trust` or `off`.'
        online_games:
          type: string
          description: '`approve`, `trust` or `off`, as for `pads`.'
        created_at:
          type: string
          format: date-time
      required:
      - age_categories
      - best_games
      - can_play
      - closed
      - club
      - counting
      - created_at
      - id
      - kind
      - min_games
      - name
      - online_games
      - pads
      - points_by_place
      - public_entries
      - published
      - scoring
      - team_size
      - tie_breaks
    LeaguePage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/League'
      required:
      - next
      - results
    LinkForRequest:
      type: object
      properties:
        league:
          type:
          - string
          - 'null'
          minLength: 1
          description: A league of this club, in which those who join are entered.
          maxLength: 100
      additionalProperties: false
    LoginRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - password
      - username
      additionalProperties: false
    Meeting:
      type: object
      properties:
        date:
          type: string
          format: date
        tables:
          type: array
          items:
            $ref: '#/components/schemas/Table'
          description: By game, then table.
      required:
      - date
      - tables
    MeetingDate:
      type: object
      properties:
        date:
          type: string
          format: date
      required:
      - date
    MeetingPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/MeetingDate'
      required:
      - next
      - results
    Member:
      type: object
      properties:
        id:
          type: string
          description: It never changes.
        name:
          type: string
        first_name:
          type: string
          description: The first word of `name`, unless something told its order.
        last_name:
          type: string
        number:
          type:
          - string
          - 'null'
        birth_date:
          type:
          - string
          - 'null'
          format: date
        visitor:
          type: boolean
        active:
          type: boolean
      required:
      - active
      - birth_date
      - first_name
      - id
      - last_name
      - name
      - number
      - visitor
    MemberId:
      type: object
      properties:
        id:
          type: string
          description: It never changes.
      required:
      - id
    MemberPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
      required:
      - next
      - results
    Membership:
      type: object
      properties:
        id:
          type: string
          description: The member's.
        club:
          $ref: '#/components/schemas/Club'
        name:
          type: string
          description: The caller's name in that club.
        number:
          type:
          - string
          - 'null'
      required:
      - club
      - id
      - name
      - number
    Move:
      oneOf:
      - $ref: '#/components/schemas/BetMove'
      - $ref: '#/components/schemas/CardMove'
    MyStreamData:
      oneOf:
      - $ref: '#/components/schemas/ShortView'
      - $ref: '#/components/schemas/Gone'
      - $ref: '#/components/schemas/Ping'
    NamedMember:
      type: object
      properties:
        id:
          type: string
          description: It never changes.
        name:
          type: string
      required:
      - id
      - name
    NewBetRequest:
      type: object
      properties:
        edge:
          enum:
          - left
          - right
          - bottom
          - top
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 4e2315563df32d31
          description: 'Left out, the edge that fits: left before right.'
        low:
          type: integer
          maximum: 2147483647
          minimum: -2147483647
        high:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: -2147483647
          description: Null at the top.
        hearts:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: -2147483647
          description: Checked if given.
        turn:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: The view's `turn.number`. It makes the move safe to send twice.
      required:
      - low
      additionalProperties: false
    NewComplaintRequest:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: The id of someone who sat at that table.
          maxLength: 100
        game:
          type: string
          minLength: 1
          maxLength: 100
        reason:
          enum:
          - name
          - stalling
          - cheating
          type: string
          x-spec-enum-id: 6affdf29f8d4d7cf
      required:
      - game
      - player
      - reason
      additionalProperties: false
    NewDeviceRequest:
      type: object
      properties:
        platform:
          enum:
          - ios
          - android
          - web
          type: string
          x-spec-enum-id: 07115ed106932beb
        push_token:
          type: string
          minLength: 1
          description: For `ios` and `android`.
          maxLength: 4096
        subscription:
          allOf:
          - $ref: '#/components/schemas/SubscriptionRequest'
          description: 'For `web`: a PushSubscription''s `toJSON()`.'
        language:
          type:
          - string
          - 'null'
          minLength: 1
          description: 'A tag such as `fr` or `en-GB`. Left out: that of this call.'
          maxLength: 35
      required:
      - platform
      additionalProperties: false
    NewGameRequest:
      type: object
      properties:
        size:
          type: integer
          maximum: 6
          minimum: 3
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 80dbbcd0a3c689c2
        visibility:
          enum:
          - private
          - public
          type: string
          x-spec-enum-id: ef800aefb82f7a49
          description: 'Left out: `"private"`.'
        auto_start:
          type: boolean
          description: 'Left out: `false`.'
        hints:
          type: boolean
          description: 'Let every player ask the coach. Private, and not for a league.
            Left out: `false`.'
        auto_last_card:
          type: boolean
          description: 'Play each person''s last card of a round for them. Left out:
            `false`.'
        invite:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: Ids of past opponents.
          maxItems: 20
        bots:
          type: array
          items:
            enum:
            - easy
            - normal
            - hard
            type: string
            x-spec-enum-id: c68b7d75dffdd2db
          maxItems: 5
        bot_pause_ms:
          type: integer
          maximum: 5000
          minimum: 0
          description: 'Left out: `700`.'
        turn_seconds:
          type:
          - integer
          - 'null'
          maximum: 604800
          minimum: 2
          description: 'Null for no clock. Left out: null when private, else 60.'
        league:
          type:
          - string
          - 'null'
          minLength: 1
          description: The id of a league in which the game counts.
          maxLength: 100
      required:
      - size
      additionalProperties: false
    NewJoinRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          description: What follows `#/enrol/` in the link.
          maxLength: 100
        first_name:
          type: string
          minLength: 1
          maxLength: 1000
        last_name:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - code
      - first_name
      - last_name
      additionalProperties: false
    NewLeagueRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 1000
        kind:
          enum:
          - season
          - tournament
          type: string
          x-spec-enum-id: f8cca2e950c378ad
        scoring:
          enum:
          - places
          - hearts
          - custom
          type: string
          x-spec-enum-id: 30f511fb84f1b640
        points_by_place:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              format: double
            maxItems: 6
          description: 'For `custom`, by table size: "3" to "6".'
        counting:
          enum:
          - sum
          - best
          - mean
          type: string
          x-spec-enum-id: 29bc0ae6197a5c04
        best_games:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
        min_games:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
        tie_breaks:
          type: array
          items:
            enum:
            - wins
            - hearts_per_round
            type: string
            x-spec-enum-id: 039d5b25bd8c5551
          maxItems: 2
        team_size:
          type: integer
          maximum: 2147483647
          minimum: 0
        age_categories:
          type: array
          items:
            $ref: '#/components/schemas/BornBetweenRequest'
          maxItems: 10
        public_entries:
          type: boolean
        pads:
          enum:
          - approve
          - trust
          - 'off'
          type: string
          x-spec-enum-id: fbe52e484901c637
        online_games:
          enum:
          - approve
          - trust
          - 'off'
          type: string
          x-spec-enum-id: fbe52e484901c637
        published:
          type: boolean
        closed:
          type: boolean
      required:
      - name
      additionalProperties: false
    NewLineRequest:
      type: object
      properties:
        hearts:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: -2147483647
        round_hearts:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 6
        bets:
          type:
          - array
          - 'null'
          items:
            type:
            - object
            - 'null'
            properties:
              low:
                type: integer
                maximum: 2147483647
                minimum: -2147483647
              high:
                type:
                - integer
                - 'null'
                maximum: 2147483647
                minimum: -2147483647
            required:
            - low
            additionalProperties: false
            title: TypedBetRequest
          maxItems: 6
        goats:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 6
        member:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - member
      additionalProperties: false
    NewMemberRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: As the club writes it. With its parts, it must be made of them.
          maxLength: 1000
        first_name:
          type: string
          maxLength: 1000
        last_name:
          type: string
          description: Both parts confirm the name's order.
          maxLength: 1000
        number:
          type:
          - string
          - 'null'
          description: Needed to add a namesake of another member.
          maxLength: 1000
        birth_date:
          type:
          - string
          - 'null'
          format: date
        visitor:
          type: boolean
        active:
          type: boolean
      additionalProperties: false
    NewPlayRequest:
      type: object
      properties:
        card:
          type: integer
          maximum: 50
          minimum: 1
        turn:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: The view's `turn.number`. It makes the move safe to send twice.
      required:
      - card
      additionalProperties: false
    NewSheetRequest:
      type: object
      properties:
        reason:
          type:
          - string
          - 'null'
          description: For the history.
          maxLength: 1000
        lines:
          type: array
          items:
            $ref: '#/components/schemas/NewLineRequest'
          description: By seat.
          maxItems: 100
        version:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: The table's, as last read. Needed to replace a result, or a
            pad's scores.
      required:
      - lines
      additionalProperties: false
    NewStageRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 1000
        size:
          type:
          - integer
          - 'null'
          maximum: 6
          minimum: 3
          description: The preferred table size.
        top:
          type:
          - integer
          - 'null'
          maximum: 1000
          minimum: 1
        per_table:
          type:
          - integer
          - 'null'
          maximum: 6
          minimum: 1
        members:
          type:
          - array
          - 'null'
          items:
            type: string
            minLength: 1
            maxLength: 100
          maxItems: 1000
      required:
      - name
      additionalProperties: false
    OnlineApprovalRequest:
      type: object
      properties:
        reason:
          type:
          - string
          - 'null'
          description: For the history.
          maxLength: 1000
        version:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: The game's, as last listed. If given, it must still be so.
        lift:
          type:
          - array
          - 'null'
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: The members whose forfeit to lift.
          maxItems: 6
      additionalProperties: false
    OnlineDealRequest:
      type: object
      properties:
        game:
          type: integer
          maximum: 9999
          minimum: 1
        turn_seconds:
          type: integer
          maximum: 604800
          minimum: 30
          description: 'Left out: `60`.'
        tables:
          type:
          - array
          - 'null'
          items:
            type: integer
            maximum: 9999
            minimum: 1
          description: Left out, all of them.
          maxItems: 1000
      required:
      - game
      additionalProperties: false
    OnlineGame:
      type: object
      properties:
        id:
          type: string
          description: The online game's.
        date:
          type: string
          format: date
        game:
          type: integer
          description: Its number at the meeting, or among that day's online games.
        table:
          type: integer
        online:
          type:
          - string
          - 'null'
          description: The online game's id. Always null outside the club.
        stage:
          type:
          - string
          - 'null'
          description: A stage's sheet gives no points.
        rounds:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/OnlineGameLine'
          description: By seat. `points` are what it is worth once it counts.
        status:
          type: string
          description: '`reported`, `filled` or `void`. Only `filled` counts. Others
            may appear.'
        version:
          type: integer
      required:
      - date
      - game
      - id
      - lines
      - online
      - rounds
      - stage
      - status
      - table
      - version
    OnlineGameLine:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        visitor:
          type: boolean
        hearts:
          type: integer
        rank:
          type: integer
        points:
          type: number
          format: double
          description: What this game is worth in the league.
        round_hearts:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: Null on a sheet of totals.
        bets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SheetBet'
          description: By round, if the sheet has them.
        goats:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: By round, with `bets`.
        server_moves:
          type:
          - integer
          - 'null'
          description: 'Online: the moves that the server made for this seat.'
        forfeit:
          type: boolean
          description: If so, `hearts` are as played but don't count, and `rank` is
            last.
        member:
          $ref: '#/components/schemas/MemberId'
      required:
      - bets
      - forfeit
      - goats
      - hearts
      - member
      - player
      - points
      - rank
      - round_hearts
      - server_moves
      - visitor
    OnlineGamePage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/OnlineGame'
      required:
      - next
      - results
    OnlineVerdictRequest:
      type: object
      properties:
        reason:
          type:
          - string
          - 'null'
          description: For the history.
          maxLength: 1000
        version:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
          description: The game's, as last listed. If given, it must still be so.
      additionalProperties: false
    OpenTrick:
      type: object
      properties:
        number:
          type: integer
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Play'
      required:
      - number
      - plays
    Opponent:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        games:
          type: integer
          description: Games dealt to both, ended or not.
        last_played_at:
          type: string
          format: date-time
      required:
      - games
      - last_played_at
      - player
    OpponentPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Opponent'
      required:
      - next
      - results
    OtherEvent:
      type: object
      description: What every event has. Ignore one whose type you don't know.
      properties:
        seq:
          type: integer
        type:
          type: string
          not:
            enum:
            - seat_taken
            - seat_freed
            - seat_away
            - seat_back
            - game_started
            - round_started
            - bet_placed
            - card_played
            - trick_won
            - round_scored
            - game_finished
            - game_abandoned
            - game_updated
            - rematch_offered
        at:
          type: string
          format: date-time
      required:
      - at
      - seq
      - type
    OwnJoin:
      type: object
      properties:
        club:
          $ref: '#/components/schemas/Club'
        league:
          description: Its `id` and `name`.
          type:
          - object
          - 'null'
          properties:
            id:
              type: string
            name:
              type: string
          required:
          - id
          - name
          title: Club
        created_at:
          type: string
          format: date-time
        id:
          type: string
        first_name:
          type: string
          description: Both names are empty once it is approved.
        last_name:
          type: string
        status:
          type: string
          description: '`waiting`, `approved` or `declined`.'
      required:
      - club
      - created_at
      - first_name
      - id
      - last_name
      - league
      - status
    PadEntryRequest:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/PadLineRequest'
          description: By seat. Until `done`, any cell may be null.
          maxItems: 100
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The table's, as last read.
        done:
          type: boolean
      required:
      - done
      - lines
      - version
      additionalProperties: false
    PadLineRequest:
      type: object
      properties:
        hearts:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: -2147483647
        round_hearts:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 6
        bets:
          type:
          - array
          - 'null'
          items:
            type:
            - object
            - 'null'
            properties:
              low:
                type: integer
                maximum: 2147483647
                minimum: -2147483647
              high:
                type:
                - integer
                - 'null'
                maximum: 2147483647
                minimum: -2147483647
            required:
            - low
            additionalProperties: false
            title: TypedBetRequest
          maxItems: 6
        goats:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            maximum: 2147483647
            minimum: -2147483647
          maxItems: 6
      additionalProperties: false
    PadTable:
      type: object
      properties:
        game:
          type: integer
        table:
          type: integer
        stage:
          type:
          - string
          - 'null'
        status:
          type: string
          description: '`waiting`, `reported`, `filled` or `void`. Others may appear.'
        under_way:
          type: boolean
          description: It is being played online, or its pad holds a score.
        online:
          type:
          - string
          - 'null'
          description: The id of the game dealt to it, for the club's own people.
        version:
          type: integer
        pad:
          type:
          - string
          - 'null'
          description: Its code, for organisers and for linked members seated there.
        lines:
          type: array
          items:
            $ref: '#/components/schemas/TableLine'
          description: By seat. Only who gets `pad` sees what doesn't count yet.
        league:
          type: string
          description: Its name.
        date:
          type: string
          format: date
        needs_approval:
          type: boolean
      required:
      - date
      - game
      - league
      - lines
      - needs_approval
      - online
      - pad
      - stage
      - status
      - table
      - under_way
      - version
    PasswordRequest:
      type: object
      properties:
        current:
          type: string
          minLength: 1
          maxLength: 1000
        new:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - current
      - new
      additionalProperties: false
    PatchedEntryChangesRequest:
      type: object
      properties:
        categories:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 1000
          maxItems: 10
        team:
          type:
          - string
          - 'null'
          maxLength: 1000
        withdrawn:
          type: boolean
      additionalProperties: false
    PatchedLeagueChangesRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 1000
        kind:
          enum:
          - season
          - tournament
          type: string
          x-spec-enum-id: f8cca2e950c378ad
        scoring:
          enum:
          - places
          - hearts
          - custom
          type: string
          x-spec-enum-id: 30f511fb84f1b640
        points_by_place:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              format: double
            maxItems: 6
          description: 'For `custom`, by table size: "3" to "6".'
        counting:
          enum:
          - sum
          - best
          - mean
          type: string
          x-spec-enum-id: 29bc0ae6197a5c04
        best_games:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
        min_games:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: 0
        tie_breaks:
          type: array
          items:
            enum:
            - wins
            - hearts_per_round
            type: string
            x-spec-enum-id: 039d5b25bd8c5551
          maxItems: 2
        team_size:
          type: integer
          maximum: 2147483647
          minimum: 0
        age_categories:
          type: array
          items:
            $ref: '#/components/schemas/BornBetweenRequest'
          maxItems: 10
        public_entries:
          type: boolean
        pads:
          enum:
          - approve
          - trust
          - 'off'
          type: string
          x-spec-enum-id: fbe52e484901c637
        online_games:
          enum:
          - approve
          - trust
          - 'off'
          type: string
          x-spec-enum-id: fbe52e484901c637
        published:
          type: boolean
        closed:
          type: boolean
      additionalProperties: false
    PatchedMeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: 1 to 40 characters once trimmed, with no control characters.
          maxLength: 1000
        birth_date:
          type:
          - string
          - 'null'
          format: date
          description: Only used to find the youngest player.
        listed:
          type: boolean
          description: Be on the leaderboard, and let any player see this profile.
      additionalProperties: false
    PatchedMemberChangesRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: As the club writes it. With its parts, it must be made of them.
          maxLength: 1000
        first_name:
          type: string
          maxLength: 1000
        last_name:
          type: string
          description: Both parts confirm the name's order.
          maxLength: 1000
        number:
          type:
          - string
          - 'null'
          description: Needed to add a namesake of another member.
          maxLength: 1000
        birth_date:
          type:
          - string
          - 'null'
          format: date
        visitor:
          type: boolean
        active:
          type: boolean
      additionalProperties: false
    PeopleAround:
      type: object
      properties:
        playing:
          type: integer
          description: People present in live games.
        waiting:
          type: integer
          description: People who seek one.
      required:
      - playing
      - waiting
    Ping:
      type: object
      properties:
        now:
          type: string
          format: date-time
        caught_up:
          type: boolean
          description: 'Once, on `me/stream/`: every game has now been sent.'
        reconnect:
          type: boolean
          description: 'On a game''s stream: it ends here. Resume it at once.'
      required:
      - now
    Play:
      type: object
      properties:
        seat:
          type: integer
        card:
          type: integer
      required:
      - card
      - seat
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    PlayerProfile:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        rating:
          $ref: '#/components/schemas/Rating'
        head_to_head:
          $ref: '#/components/schemas/HeadToHead'
      required:
      - head_to_head
      - player
      - rating
    Problem:
      type: object
      properties:
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: For programs. New codes may appear.
        detail:
          type: string
          description: For people, in the language of `Accept-Language`.
        game_status:
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          type: string
          x-spec-enum-id: 20df985ee1b60cb8
          description: With `game_full`, on joining by code.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
          description: With `invalid_request`.
      required:
      - code
      - detail
      - status
      - title
    Profile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        username:
          type:
          - string
          - 'null'
        guest:
          type: boolean
        birth_date:
          type:
          - string
          - 'null'
          format: date
        rating:
          $ref: '#/components/schemas/Rating'
        listed:
          type: boolean
          description: The caller chose to be on the leaderboard, and to have a public
            profile.
        memberships:
          type: array
          items:
            $ref: '#/components/schemas/Membership'
        requests:
          type: array
          items:
            $ref: '#/components/schemas/OwnJoin'
          description: The caller's requests to join clubs, of the last 30 days.
      required:
      - birth_date
      - guest
      - id
      - listed
      - memberships
      - name
      - rating
      - requests
      - username
    PushKey:
      type: object
      properties:
        public_key:
          type: string
          description: The `applicationServerKey` to subscribe with, in base64url.
      required:
      - public_key
    RatedGame:
      type: object
      properties:
        game:
          type: string
        ended_at:
          type: string
          format: date-time
        value:
          type: integer
          description: The rating after this game.
        change:
          type: integer
      required:
      - change
      - ended_at
      - game
      - value
    RatedGamePage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/RatedGame'
      required:
      - next
      - results
    Rating:
      type: object
      properties:
        value:
          type: integer
          description: It starts at 1,000.
        provisional:
          type: boolean
          description: Until 10 rated games are played.
        games:
          type: integer
      required:
      - games
      - provisional
      - value
    RecoveredSession:
      type: object
      properties:
        token:
          type: string
        player:
          $ref: '#/components/schemas/Player'
        recovery_code:
          type: string
          description: Replaces the code that was used. Given only this once.
      required:
      - player
      - recovery_code
      - token
    RecoveryCode:
      type: object
      properties:
        code:
          type: string
          description: Given only this once. With the username, it opens the account.
      required:
      - code
    RecoveryRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        code:
          type: string
          minLength: 1
          description: Case, spaces and hyphens don't count.
          maxLength: 1000
        password:
          type: string
          minLength: 1
          description: The new password.
          maxLength: 1000
      required:
      - code
      - password
      - username
      additionalProperties: false
    RedemptionRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          description: Case, spaces and hyphens don't count.
          maxLength: 1000
      required:
      - code
      additionalProperties: false
    RegisterRequest:
      type: object
      properties:
        username:
          type: string
          minLength: 1
          maxLength: 150
        password:
          type: string
          minLength: 1
          maxLength: 1000
        name:
          type:
          - string
          - 'null'
          minLength: 1
          description: 1 to 40 characters once trimmed, with no control characters.
          maxLength: 1000
      required:
      - password
      - username
      additionalProperties: false
    RematchOffer:
      type: object
      properties:
        game:
          type:
          - string
          - 'null'
          description: Null if there is none, or it was abandoned unstarted.
        seated:
          type: boolean
          description: The caller has a seat there.
        has_room:
          type: boolean
          description: It is waiting, with a free seat.
      required:
      - game
      - has_room
      - seated
    RematchOfferedEvent:
      type: object
      description: '`type` is `rematch_offered`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - rematch_offered
          type: string
          x-spec-enum-id: c025c1301e3f159d
        at:
          type: string
          format: date-time
        game:
          type: string
      required:
      - at
      - game
      - seq
      - type
    Replay:
      type: object
      properties:
        seed:
          type: string
        heads:
          type: array
          items:
            type: integer
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/ReplayRound'
      required:
      - heads
      - rounds
      - seats
      - seed
    ReplayRound:
      type: object
      properties:
        number:
          type: integer
        first:
          type: integer
        hands:
          type: array
          items:
            type: array
            items:
              type: integer
        bets:
          type: array
          items:
            type:
            - object
            - 'null'
            properties:
              edge:
                enum:
                - left
                - right
                - bottom
                - top
                type: string
                x-spec-enum-id: 4e2315563df32d31
              low:
                type: integer
              high:
                type:
                - integer
                - 'null'
              hearts:
                type: integer
            required:
            - edge
            - hearts
            - high
            - low
            title: Bet
        tricks:
          type: array
          items:
            $ref: '#/components/schemas/Trick'
      required:
      - bets
      - first
      - hands
      - number
      - tricks
    Result:
      type: object
      properties:
        hearts:
          type: array
          items:
            type: integer
        ranks:
          type: array
          items:
            type: integer
      required:
      - hearts
      - ranks
    Review:
      type: object
      properties:
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
        lessons:
          type: array
          items:
            type: integer
          description: Up to three turns whose loss is too large to be chance, the
            dearest first.
      required:
      - decisions
      - lessons
    Round:
      type: object
      properties:
        number:
          type: integer
        first:
          type: integer
        phase:
          enum:
          - betting
          - playing
          type: string
          x-spec-enum-id: 65b7dda74774d394
        trick:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            plays:
              type: array
              items:
                $ref: '#/components/schemas/Play'
          required:
          - number
          - plays
          title: OpenTrick
        last_trick:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            plays:
              type: array
              items:
                $ref: '#/components/schemas/Play'
            round:
              type: integer
            winner:
              type: integer
            heads:
              type: integer
            lowest:
              type: integer
            goats:
              type: integer
          required:
          - goats
          - heads
          - lowest
          - number
          - plays
          - round
          - winner
          title: Trick
      required:
      - first
      - last_trick
      - number
      - phase
      - trick
    RoundScoredEvent:
      type: object
      description: '`type` is `round_scored`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - round_scored
          type: string
          x-spec-enum-id: f9fbae071ec8f8f6
        at:
          type: string
          format: date-time
        round:
          type: integer
        goats:
          type: array
          items:
            type: integer
        hearts:
          type: array
          items:
            type: integer
      required:
      - at
      - goats
      - hearts
      - round
      - seq
      - type
    RoundStartedEvent:
      type: object
      description: '`type` is `round_started`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - round_started
          type: string
          x-spec-enum-id: ba1c108ab2dbd443
        at:
          type: string
          format: date-time
        round:
          type: integer
        first:
          type: integer
      required:
      - at
      - first
      - round
      - seq
      - type
    Rules:
      type: object
      properties:
        heads:
          type: array
          items:
            type: integer
          description: For each card, card 1 first.
        bets:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
        colours:
          type: array
          items:
            enum:
            - white
            - blue
            - yellow
            - black
            - red
            - green
            type: string
            x-spec-enum-id: 80dbbcd0a3c689c2
      required:
      - bets
      - colours
      - heads
    Score:
      type: object
      properties:
        round:
          type: integer
        bets:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
        goats:
          type: array
          items:
            type: integer
        hearts:
          type: array
          items:
            type: integer
      required:
      - bets
      - goats
      - hearts
      - round
    Scoresheet:
      type: object
      properties:
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        result:
          type:
          - object
          - 'null'
          properties:
            hearts:
              type: array
              items:
                type: integer
            ranks:
              type: array
              items:
                type: integer
          required:
          - hearts
          - ranks
          title: Result
      required:
      - result
      - scores
      - seats
    Seat:
      type: object
      properties:
        seat:
          type: integer
        player:
          type:
          - object
          - 'null'
          properties:
            id:
              type: string
            name:
              type: string
          required:
          - id
          - name
          title: Player
        bot:
          enum:
          - easy
          - normal
          - hard
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: c68b7d75dffdd2db
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          type: string
          x-spec-enum-id: 80dbbcd0a3c689c2
        away:
          type: boolean
        has_left:
          type: boolean
          description: Away by `leave`. Once every person has left, the game is abandoned.
        rating_change:
          type:
          - integer
          - 'null'
          description: For a person, once a rated game has ended.
        hearts:
          type: integer
          description: In the whole game. The other figures are this round's.
        goats:
          type: integer
        tricks:
          type: integer
        cards:
          type: integer
        bet:
          type:
          - object
          - 'null'
          properties:
            edge:
              enum:
              - left
              - right
              - bottom
              - top
              type: string
              x-spec-enum-id: 4e2315563df32d31
            low:
              type: integer
            high:
              type:
              - integer
              - 'null'
            hearts:
              type: integer
          required:
          - edge
          - hearts
          - high
          - low
          title: Bet
      required:
      - away
      - bet
      - bot
      - cards
      - colour
      - goats
      - has_left
      - hearts
      - player
      - rating_change
      - seat
      - tricks
    SeatAwayEvent:
      type: object
      description: '`type` is `seat_away`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - seat_away
          type: string
          x-spec-enum-id: e4be72072160e068
        at:
          type: string
          format: date-time
        seat:
          type: integer
      required:
      - at
      - seat
      - seq
      - type
    SeatBackEvent:
      type: object
      description: '`type` is `seat_back`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - seat_back
          type: string
          x-spec-enum-id: 261e34a0efd6b3be
        at:
          type: string
          format: date-time
        seat:
          type: integer
      required:
      - at
      - seat
      - seq
      - type
    SeatFreedEvent:
      type: object
      description: '`type` is `seat_freed`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - seat_freed
          type: string
          x-spec-enum-id: 38a85d995f632c52
        at:
          type: string
          format: date-time
        seat:
          type: integer
      required:
      - at
      - seat
      - seq
      - type
    SeatTakenEvent:
      type: object
      description: '`type` is `seat_taken`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - seat_taken
          type: string
          x-spec-enum-id: 283dc19d72fd6630
        at:
          type: string
          format: date-time
        seat:
          type: integer
        player:
          type:
          - object
          - 'null'
          properties:
            id:
              type: string
            name:
              type: string
          required:
          - id
          - name
          title: Player
        bot:
          enum:
          - easy
          - normal
          - hard
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: c68b7d75dffdd2db
        colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          type: string
          x-spec-enum-id: 80dbbcd0a3c689c2
      required:
      - at
      - bot
      - colour
      - player
      - seat
      - seq
      - type
    SeekRequest:
      type: object
      properties:
        size:
          type: integer
          maximum: 6
          minimum: 3
          description: With none, a game starts in seconds.
        turn_seconds:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: 'With a `size`: 60, the default, or 86400 for a slow game.'
      additionalProperties: false
    SentInvitation:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        awaited:
          type: boolean
          description: False once they have declined, or sat down and gone.
      required:
      - awaited
      - player
    Session:
      type: object
      properties:
        token:
          type: string
        player:
          $ref: '#/components/schemas/Player'
      required:
      - player
      - token
    Sheet:
      type: object
      properties:
        id:
          type: string
        date:
          type: string
          format: date
        game:
          type: integer
          description: Its number at the meeting, or among that day's online games.
        table:
          type: integer
        online:
          type:
          - string
          - 'null'
          description: The online game's id. Always null outside the club.
        stage:
          type:
          - string
          - 'null'
          description: A stage's sheet gives no points.
        rounds:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/SheetLine'
          description: By seat.
      required:
      - date
      - game
      - id
      - lines
      - online
      - rounds
      - stage
      - table
    SheetBet:
      type: object
      properties:
        low:
          type: integer
        high:
          type:
          - integer
          - 'null'
      required:
      - high
      - low
    SheetLine:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        visitor:
          type: boolean
        hearts:
          type: integer
        rank:
          type: integer
        points:
          type: number
          format: double
          description: What this game is worth in the league.
        round_hearts:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: Null on a sheet of totals.
        bets:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/SheetBet'
          description: By round, if the sheet has them.
        goats:
          type:
          - array
          - 'null'
          items:
            type: integer
          description: By round, with `bets`.
        server_moves:
          type:
          - integer
          - 'null'
          description: 'Online: the moves that the server made for this seat.'
        forfeit:
          type: boolean
          description: If so, `hearts` are as played but don't count, and `rank` is
            last.
      required:
      - bets
      - forfeit
      - goats
      - hearts
      - player
      - points
      - rank
      - round_hearts
      - server_moves
      - visitor
    SheetPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Sheet'
      required:
      - next
      - results
    ShortView:
      type: object
      properties:
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        result:
          type:
          - object
          - 'null'
          properties:
            hearts:
              type: array
              items:
                type: integer
            ranks:
              type: array
              items:
                type: integer
          required:
          - hearts
          - ranks
          title: Result
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event.
        status:
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          type: string
          x-spec-enum-id: 20df985ee1b60cb8
        visibility:
          enum:
          - private
          - public
          type: string
          x-spec-enum-id: ef800aefb82f7a49
        code:
          type:
          - string
          - 'null'
        size:
          type: integer
        host:
          type: integer
        auto_start:
          type: boolean
        opened_by_seek:
          type: boolean
          description: If so, the host can remove no person.
        rated:
          type: boolean
          description: Every seat was filled by a seek or by the server.
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
          description: 'While waiting: when bots will take the empty seats.'
        daily:
          type:
          - string
          - 'null'
          format: date
          description: The day whose deal this is.
        drawn:
          type: boolean
          description: A club's meeting dealt it to one of its tables.
        auto_last_card:
          type: boolean
        hints:
          type: boolean
          description: 'Opened with `hints`: every player may ask the coach.'
        turn_seconds:
          type:
          - integer
          - 'null'
        bot_pause_ms:
          type: integer
        league:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
          description: When `version` last rose.
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
        deal:
          $ref: '#/components/schemas/Deal'
        round:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            first:
              type: integer
            phase:
              enum:
              - betting
              - playing
              type: string
              x-spec-enum-id: 65b7dda74774d394
            trick:
              type:
              - object
              - 'null'
              properties:
                number:
                  type: integer
                plays:
                  type: array
                  items:
                    $ref: '#/components/schemas/Play'
              required:
              - number
              - plays
              title: OpenTrick
            last_trick:
              type:
              - object
              - 'null'
              properties:
                number:
                  type: integer
                plays:
                  type: array
                  items:
                    $ref: '#/components/schemas/Play'
                round:
                  type: integer
                winner:
                  type: integer
                heads:
                  type: integer
                lowest:
                  type: integer
                goats:
                  type: integer
              required:
              - goats
              - heads
              - lowest
              - number
              - plays
              - round
              - winner
              title: Trick
          required:
          - first
          - last_trick
          - number
          - phase
          - trick
          title: Round
        turn:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            seat:
              type: integer
            started_at:
              type: string
              format: date-time
            deadline:
              type:
              - string
              - 'null'
              format: date-time
          required:
          - deadline
          - number
          - seat
          - started_at
          title: Turn
        you:
          type:
          - object
          - 'null'
          properties:
            seat:
              type: integer
            legal_bets:
              type: array
              items:
                $ref: '#/components/schemas/Bet'
            legal_cards:
              type: array
              items:
                type: integer
            missed_turns:
              type: integer
              description: Turns in a row that the clock or `hurry` ended for the
                caller.
            invitations:
              type: array
              items:
                $ref: '#/components/schemas/SentInvitation'
              description: 'For the host, while waiting: those invited who have no
                seat.'
          required:
          - invitations
          - legal_bets
          - legal_cards
          - missed_turns
          - seat
          title: ShortYou
        rematch:
          type:
          - string
          - 'null'
      required:
      - auto_last_card
      - auto_start
      - bot_pause_ms
      - code
      - created_at
      - daily
      - deal
      - drawn
      - ended_at
      - hints
      - host
      - id
      - league
      - opened_by_seek
      - rated
      - rematch
      - result
      - round
      - scores
      - seats
      - size
      - starts_at
      - status
      - turn
      - turn_seconds
      - updated_at
      - version
      - visibility
      - you
    ShortYou:
      type: object
      properties:
        seat:
          type: integer
        legal_bets:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
        legal_cards:
          type: array
          items:
            type: integer
        missed_turns:
          type: integer
          description: Turns in a row that the clock or `hurry` ended for the caller.
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/SentInvitation'
          description: 'For the host, while waiting: those invited who have no seat.'
      required:
      - invitations
      - legal_bets
      - legal_cards
      - missed_turns
      - seat
    Standing:
      type: object
      properties:
        rank:
          type:
          - integer
          - 'null'
          description: Null while short of the league's `min_games`.
        player:
          $ref: '#/components/schemas/Player'
        points:
          type: number
          format: double
        games:
          type: integer
        wins:
          type: integer
        hearts:
          type: integer
        hearts_per_round:
          type: number
          format: double
        rating:
          type: number
          format: double
          description: Over all the club's leagues. It starts at 0, and may be negative.
        member:
          $ref: '#/components/schemas/MemberId'
        stage:
          type:
          - string
          - 'null'
          description: The name of the last that they reached.
        tie_break:
          type:
          - string
          - 'null'
          description: 'What broke a tie: one of `tie_breaks`, or `earlier_rank`.'
        categories:
          type: array
          items:
            type: string
          description: Empty for a caller who may not see entries.
        team:
          type:
          - string
          - 'null'
      required:
      - categories
      - games
      - hearts
      - hearts_per_round
      - member
      - player
      - points
      - rank
      - rating
      - stage
      - team
      - tie_break
      - wins
    Standings:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
      required:
      - results
    StartRequest:
      type: object
      properties:
        first_seat:
          type:
          - integer
          - 'null'
          maximum: 5
          minimum: 0
        first_colour:
          enum:
          - white
          - blue
          - yellow
          - black
          - red
          - green
          - null
          type:
          - string
          - 'null'
          x-spec-enum-id: 80dbbcd0a3c689c2
          description: 'In place of `first_seat`: `stale_seat` if nobody has it.'
      additionalProperties: false
    Stats:
      type: object
      properties:
        games:
          type: integer
        wins:
          type: integer
        bets:
          type: array
          items:
            $ref: '#/components/schemas/BetStats'
        against_bots:
          allOf:
          - $ref: '#/components/schemas/Tally'
          description: The games in which a bot had a seat.
        while_away:
          allOf:
          - $ref: '#/components/schemas/Tally'
          description: Those that ended with the caller away, or in which the server
            played most of their cards.
        against_people:
          allOf:
          - $ref: '#/components/schemas/Tally'
          description: Those that are in neither `against_bots` nor `while_away`.
      required:
      - against_bots
      - against_people
      - bets
      - games
      - while_away
      - wins
    StreamData:
      anyOf:
      - $ref: '#/components/schemas/SeatTakenEvent'
      - $ref: '#/components/schemas/SeatFreedEvent'
      - $ref: '#/components/schemas/SeatAwayEvent'
      - $ref: '#/components/schemas/SeatBackEvent'
      - $ref: '#/components/schemas/GameStartedEvent'
      - $ref: '#/components/schemas/RoundStartedEvent'
      - $ref: '#/components/schemas/BetPlacedEvent'
      - $ref: '#/components/schemas/CardPlayedEvent'
      - $ref: '#/components/schemas/TrickWonEvent'
      - $ref: '#/components/schemas/RoundScoredEvent'
      - $ref: '#/components/schemas/GameFinishedEvent'
      - $ref: '#/components/schemas/GameAbandonedEvent'
      - $ref: '#/components/schemas/GameUpdatedEvent'
      - $ref: '#/components/schemas/RematchOfferedEvent'
      - $ref: '#/components/schemas/OtherEvent'
      - $ref: '#/components/schemas/View'
      - $ref: '#/components/schemas/Ping'
    SubscriptionKeysRequest:
      type: object
      properties:
        p256dh:
          type: string
          minLength: 1
          maxLength: 1000
        auth:
          type: string
          minLength: 1
          maxLength: 1000
      required:
      - auth
      - p256dh
      additionalProperties: false
    SubscriptionRequest:
      type: object
      properties:
        endpoint:
          type: string
          minLength: 1
          maxLength: 4096
        keys:
          $ref: '#/components/schemas/SubscriptionKeysRequest'
        expirationTime:
          type:
          - number
          - 'null'
          format: double
          description: Ignored.
      required:
      - endpoint
      - keys
      additionalProperties: false
    Table:
      type: object
      properties:
        game:
          type: integer
        table:
          type: integer
        stage:
          type:
          - string
          - 'null'
        status:
          type: string
          description: '`waiting`, `reported`, `filled` or `void`. Others may appear.'
        under_way:
          type: boolean
          description: It is being played online, or its pad holds a score.
        online:
          type:
          - string
          - 'null'
          description: The id of the game dealt to it, for the club's own people.
        version:
          type: integer
        pad:
          type:
          - string
          - 'null'
          description: Its code, for organisers and for linked members seated there.
        lines:
          type: array
          items:
            $ref: '#/components/schemas/TableLine'
          description: By seat. Only who gets `pad` sees what doesn't count yet.
      required:
      - game
      - lines
      - online
      - pad
      - stage
      - status
      - table
      - under_way
      - version
    TableLine:
      type: object
      properties:
        member:
          $ref: '#/components/schemas/NamedMember'
        hearts:
          type:
          - integer
          - 'null'
        round_hearts:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
        bets:
          type:
          - array
          - 'null'
          items:
            type:
            - object
            - 'null'
            properties:
              low:
                type: integer
              high:
                type:
                - integer
                - 'null'
            required:
            - high
            - low
            title: SheetBet
        goats:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
        forfeit:
          type: boolean
      required:
      - bets
      - forfeit
      - goats
      - hearts
      - member
      - round_hearts
    TableReadRequest:
      type: object
      properties:
        game:
          type: integer
          maximum: 9999
          minimum: 1
        table:
          type: integer
          maximum: 9999
          minimum: 1
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The table's, as last read.
      required:
      - game
      - table
      - version
      additionalProperties: false
    Tally:
      type: object
      properties:
        games:
          type: integer
        wins:
          type: integer
      required:
      - games
      - wins
    Team:
      type: object
      properties:
        rank:
          type: integer
        team:
          type: string
        points:
          type: number
          format: double
      required:
      - points
      - rank
      - team
    Teams:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Team'
      required:
      - results
    Ticket:
      type: object
      properties:
        ticket:
          type: string
      required:
      - ticket
    Token:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        id:
          type: string
        current:
          type: boolean
          description: It is the token of this call.
        platform:
          type:
          - string
          - 'null'
          description: As given to `PUT me/device/`; null if it gets no notices.
      required:
      - created_at
      - current
      - id
      - platform
    TokenPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
      required:
      - next
      - results
    TransferCode:
      type: object
      properties:
        code:
          type: string
          description: '10 letters and digits. Keep it secret: it signs its bearer
            in.'
        expires_at:
          type: string
          format: date-time
      required:
      - code
      - expires_at
    Trick:
      type: object
      properties:
        number:
          type: integer
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Play'
        round:
          type: integer
        winner:
          type: integer
        heads:
          type: integer
        lowest:
          type: integer
        goats:
          type: integer
      required:
      - goats
      - heads
      - lowest
      - number
      - plays
      - round
      - winner
    TrickWonEvent:
      type: object
      description: '`type` is `trick_won`.'
      properties:
        seq:
          type: integer
        type:
          enum:
          - trick_won
          type: string
          x-spec-enum-id: 6649d7a5d7e263b6
        at:
          type: string
          format: date-time
        round:
          type: integer
        trick:
          type: integer
        seat:
          type: integer
        heads:
          type: integer
        lowest:
          type: integer
        goats:
          type: integer
      required:
      - at
      - goats
      - heads
      - lowest
      - round
      - seat
      - seq
      - trick
      - type
    Turn:
      type: object
      properties:
        number:
          type: integer
        seat:
          type: integer
        started_at:
          type: string
          format: date-time
        deadline:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - deadline
      - number
      - seat
      - started_at
    TypedBetRequest:
      type: object
      properties:
        low:
          type: integer
          maximum: 2147483647
          minimum: -2147483647
        high:
          type:
          - integer
          - 'null'
          maximum: 2147483647
          minimum: -2147483647
      required:
      - low
      additionalProperties: false
    VerdictRequest:
      type: object
      properties:
        reason:
          type:
          - string
          - 'null'
          description: For the history.
          maxLength: 1000
        version:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: The table's, as last read.
      required:
      - version
      additionalProperties: false
    View:
      type: object
      properties:
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        result:
          type:
          - object
          - 'null'
          properties:
            hearts:
              type: array
              items:
                type: integer
            ranks:
              type: array
              items:
                type: integer
          required:
          - hearts
          - ranks
          title: Result
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event.
        status:
          enum:
          - waiting
          - playing
          - finished
          - abandoned
          type: string
          x-spec-enum-id: 20df985ee1b60cb8
        visibility:
          enum:
          - private
          - public
          type: string
          x-spec-enum-id: ef800aefb82f7a49
        code:
          type:
          - string
          - 'null'
        size:
          type: integer
        host:
          type: integer
        auto_start:
          type: boolean
        opened_by_seek:
          type: boolean
          description: If so, the host can remove no person.
        rated:
          type: boolean
          description: Every seat was filled by a seek or by the server.
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
          description: 'While waiting: when bots will take the empty seats.'
        daily:
          type:
          - string
          - 'null'
          format: date
          description: The day whose deal this is.
        drawn:
          type: boolean
          description: A club's meeting dealt it to one of its tables.
        auto_last_card:
          type: boolean
        hints:
          type: boolean
          description: 'Opened with `hints`: every player may ask the coach.'
        turn_seconds:
          type:
          - integer
          - 'null'
        bot_pause_ms:
          type: integer
        league:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
          description: When `version` last rose.
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
        deal:
          $ref: '#/components/schemas/Deal'
        round:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            first:
              type: integer
            phase:
              enum:
              - betting
              - playing
              type: string
              x-spec-enum-id: 65b7dda74774d394
            trick:
              type:
              - object
              - 'null'
              properties:
                number:
                  type: integer
                plays:
                  type: array
                  items:
                    $ref: '#/components/schemas/Play'
              required:
              - number
              - plays
              title: OpenTrick
            last_trick:
              type:
              - object
              - 'null'
              properties:
                number:
                  type: integer
                plays:
                  type: array
                  items:
                    $ref: '#/components/schemas/Play'
                round:
                  type: integer
                winner:
                  type: integer
                heads:
                  type: integer
                lowest:
                  type: integer
                goats:
                  type: integer
              required:
              - goats
              - heads
              - lowest
              - number
              - plays
              - round
              - winner
              title: Trick
          required:
          - first
          - last_trick
          - number
          - phase
          - trick
          title: Round
        turn:
          type:
          - object
          - 'null'
          properties:
            number:
              type: integer
            seat:
              type: integer
            started_at:
              type: string
              format: date-time
            deadline:
              type:
              - string
              - 'null'
              format: date-time
          required:
          - deadline
          - number
          - seat
          - started_at
          title: Turn
        you:
          type:
          - object
          - 'null'
          properties:
            seat:
              type: integer
            legal_bets:
              type: array
              items:
                $ref: '#/components/schemas/Bet'
            legal_cards:
              type: array
              items:
                type: integer
            missed_turns:
              type: integer
              description: Turns in a row that the clock or `hurry` ended for the
                caller.
            invitations:
              type: array
              items:
                $ref: '#/components/schemas/SentInvitation'
              description: 'For the host, while waiting: those invited who have no
                seat.'
            hand:
              type: array
              items:
                type: integer
          required:
          - hand
          - invitations
          - legal_bets
          - legal_cards
          - missed_turns
          - seat
          title: You
        rematch:
          type:
          - string
          - 'null'
        heads:
          type: array
          items:
            type: integer
      required:
      - auto_last_card
      - auto_start
      - bot_pause_ms
      - code
      - created_at
      - daily
      - deal
      - drawn
      - ended_at
      - heads
      - hints
      - host
      - id
      - league
      - opened_by_seek
      - rated
      - rematch
      - result
      - round
      - scores
      - seats
      - size
      - starts_at
      - status
      - turn
      - turn_seconds
      - updated_at
      - version
      - visibility
      - you
    WaitingJoin:
      type: object
      properties:
        created_at:
          type: string
          format: date-time
        id:
          type: string
        first_name:
          type: string
        last_name:
          type: string
        league:
          type:
          - string
          - 'null'
          description: The id of the league that it asks to enter.
        members:
          type: array
          items:
            $ref: '#/components/schemas/Member'
          description: Those whom this person is likely to be, likeliest first.
      required:
      - created_at
      - first_name
      - id
      - last_name
      - league
      - members
    WaitingJoinPage:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          format: uri
        results:
          type: array
          items:
            $ref: '#/components/schemas/WaitingJoin'
      required:
      - next
      - results
    WaitingReport:
      type: object
      properties:
        date:
          type: string
          format: date
        game:
          type: integer
        table:
          type: integer
        online:
          type:
          - string
          - 'null'
          description: The online game's id, or null for a pad's report.
      required:
      - date
      - game
      - online
      - table
    You:
      type: object
      properties:
        seat:
          type: integer
        legal_bets:
          type: array
          items:
            $ref: '#/components/schemas/Bet'
        legal_cards:
          type: array
          items:
            type: integer
        missed_turns:
          type: integer
          description: Turns in a row that the clock or `hurry` ended for the caller.
        invitations:
          type: array
          items:
            $ref: '#/components/schemas/SentInvitation'
          description: 'For the host, while waiting: those invited who have no seat.'
        hand:
          type: array
          items:
            type: integer
      required:
      - hand
      - invitations
      - legal_bets
      - legal_cards
      - missed_turns
      - seat
    EventByType:
      description: The shape of each known type of event. To read events, use Event.
      oneOf:
      - $ref: '#/components/schemas/SeatTakenEvent'
      - $ref: '#/components/schemas/SeatFreedEvent'
      - $ref: '#/components/schemas/SeatAwayEvent'
      - $ref: '#/components/schemas/SeatBackEvent'
      - $ref: '#/components/schemas/GameStartedEvent'
      - $ref: '#/components/schemas/RoundStartedEvent'
      - $ref: '#/components/schemas/BetPlacedEvent'
      - $ref: '#/components/schemas/CardPlayedEvent'
      - $ref: '#/components/schemas/TrickWonEvent'
      - $ref: '#/components/schemas/RoundScoredEvent'
      - $ref: '#/components/schemas/GameFinishedEvent'
      - $ref: '#/components/schemas/GameAbandonedEvent'
      - $ref: '#/components/schemas/GameUpdatedEvent'
      - $ref: '#/components/schemas/RematchOfferedEvent'
      - $ref: '#/components/schemas/OtherEvent'
      discriminator:
        propertyName: type
        mapping:
          seat_taken: '#/components/schemas/SeatTakenEvent'
          seat_freed: '#/components/schemas/SeatFreedEvent'
          seat_away: '#/components/schemas/SeatAwayEvent'
          seat_back: '#/components/schemas/SeatBackEvent'
          game_started: '#/components/schemas/GameStartedEvent'
          round_started: '#/components/schemas/RoundStartedEvent'
          bet_placed: '#/components/schemas/BetPlacedEvent'
          card_played: '#/components/schemas/CardPlayedEvent'
          trick_won: '#/components/schemas/TrickWonEvent'
          round_scored: '#/components/schemas/RoundScoredEvent'
          game_finished: '#/components/schemas/GameFinishedEvent'
          game_abandoned: '#/components/schemas/GameAbandonedEvent'
          game_updated: '#/components/schemas/GameUpdatedEvent'
          rematch_offered: '#/components/schemas/RematchOfferedEvent'
  securitySchemes:
    token:
      type: http
      scheme: bearer
