/* A Spin model of runtime/channel: sends, receives, their forms with a default, close and select.
 *
 * Each goroutine makes one operation on two channels. The search covers every choice of operations, every
 * kind of channel and every interleaving. Each load or store that another thread can see without the lock
 * is a step of its own, and memory is sequentially consistent. Solo mode, timers and bubbles are left out.
 *
 * A *case* is 2 * channel + direction, and also names the queue in which its waiters stand. Waiter
 * 2 * goroutine + N belongs to that goroutine's Nth case. Inlines have the names of the C++ that they model.
 *
 * The environment sets GOROUTINES, a FAULT to plant, and which SLICE of how many SLICES of the scenarios to try.
 */
#define MOST 4
#define NONE 255

#define CHANNEL(case) ((case) / 2)
#define IS_SEND(case) ((case) % 2 == 0)
#define OPPOSITE(case) ((case) ^ 1)
#define OWNER(waiter) ((waiter) / 2)
#define CASE_OF(n) (first + (n) * (second - first))

/* The faults that can be planted, in the order of FAULTS in tools/stress/model.py. */
#define CLAIM_WITHOUT_CAS 1
#define LOCK_IN_CASE_ORDER 2
#define DEFAULT_AFTER_PEEKING 3
#define FAST_SEND_IGNORES_RECEIVERS 4
#define CLOSE_FORGETS_SENDERS 5
#define UNLOCK_BEFORE_QUEUEING 6
#define LOSERS_STAY_QUEUED 7
#define PEEK_IGNORES_CLOSE 8

mtype = { Blocking, NonBlocking, Close, Select, SelectOrDefault, WouldBlock, Done, Closed };

byte planted, goroutines, slices, slice;

/* The channels. */
bool isLocked[2], isClosed[2];
byte capacity[2];
chan buffer[2] = [1] of { byte };
chan queue[4] = [2 * MOST] of { byte };

/* The goroutines. One that sends, sends its own number. */
byte operations[MOST];
byte cases[2 * MOST] = NONE;
byte winner[MOST] = NONE;
bool succeeded[MOST], isReadied[MOST];

/* What only the checks use. */
bool isQueued[2 * MOST], isWaiting[MOST], isFinished[MOST], wasSent[MOST + 2];
bool wasAlwaysReady[MOST];
byte deliveries[MOST + 2];
hidden byte each, other, own, scratch;
hidden byte isAnyReady;

/* Sets isAnyReady to whether one of the goroutine's cases could proceed at this instant. */
inline findReadyCase(goroutine) {
  isAnyReady = false;
  for (own : 2 * goroutine .. 2 * goroutine + 1) {
    if
    :: cases[own] != NONE ->
      scratch = CHANNEL(cases[own]);
      isAnyReady = isAnyReady || isClosed[scratch] ||
                   (IS_SEND(cases[own]) -> len(buffer[scratch]) < capacity[scratch] : len(buffer[scratch]) > 0);
      for (other : 0 .. 2 * goroutines - 1) {
        isAnyReady = isAnyReady || (isQueued[other] && cases[other] == OPPOSITE(cases[own]) &&
                                    OWNER(other) != goroutine && winner[OWNER(other)] == NONE)
      }
    :: else
    fi
  }
}

/* Follows every step that can make a case unready. */
inline noteReadiness() {
  for (each : 0 .. goroutines - 1) {
    if
    :: wasAlwaysReady[each] -> findReadyCase(each); wasAlwaysReady[each] = isAnyReady
    :: else
    fi
  }
  skip
}

inline deliver(value) {
  deliveries[value]++;
  assert(deliveries[value] == 1) /* No value arrives twice. */
}

inline takeDefault() { assert(!wasAlwaysReady[self]) }

inline lock(channel) { d_step { !isLocked[channel] -> isLocked[channel] = true } }
inline unlock(channel) { isLocked[channel] = false }

inline ready() {
  atomic {
    if
    :: partner != NONE ->
      assert(isWaiting[OWNER(partner)] && !isReadied[OWNER(partner)]); /* There is one winner. */
      isReadied[OWNER(partner)] = true;
      partner = NONE
    :: else
    fi
  }
}

inline claimFirst(side) {
  do
  :: empty(queue[side]) -> break
  :: d_step { nempty(queue[side]) -> queue[side] ? partner; isQueued[partner] = false; noteReadiness() }
    if
    :: d_step {
        fault != CLAIM_WITHOUT_CAS && winner[OWNER(partner)] == NONE ->
        winner[OWNER(partner)] = partner;
        noteReadiness()
      }
      break
    :: fault == CLAIM_WITHOUT_CAS && winner[OWNER(partner)] == NONE ->
      d_step { winner[OWNER(partner)] = partner; noteReadiness() }
      break
    :: d_step { winner[OWNER(partner)] != NONE -> assert(!isFinished[OWNER(partner)]); partner = NONE }
    fi
  od
}

inline pushElement(channel) { d_step { buffer[channel] ! self; outcome = Done; noteReadiness() } }

inline popElement(channel) {
  d_step { buffer[channel] ? scratch; deliver(scratch); outcome = Done; noteReadiness() }
}

inline trySend(channel) {
  if
  :: isClosed[channel] -> outcome = Closed
  :: else ->
    claimFirst(2 * channel + 1);
    if
    :: atomic { partner != NONE -> deliver(self); succeeded[OWNER(partner)] = true; outcome = Done }
    :: partner == NONE && len(buffer[channel]) < capacity[channel] -> pushElement(channel)
    :: else
    fi
  fi
}

inline takeFromSender(channel) {
  if
  :: capacity[channel] > 0 -> buffer[channel] ? scratch; deliver(scratch); buffer[channel] ! OWNER(partner)
  :: else -> deliver(OWNER(partner))
  fi;
  succeeded[OWNER(partner)] = true;
  outcome = Done
}

inline tryReceive(channel) {
  claimFirst(2 * channel);
  if
  :: atomic { partner != NONE -> d_step { takeFromSender(channel) } }
  :: partner == NONE && len(buffer[channel]) > 0 -> popElement(channel)
  :: else -> outcome = (isClosed[channel] -> Closed : WouldBlock)
  fi
}

inline attempt(case) {
  if
  :: IS_SEND(case) -> trySend(CHANNEL(case))
  :: else -> tryReceive(CHANNEL(case))
  fi
}

/* mightSend and mightReceive: three loads, with no lock. */
inline peek(n) {
  looksReady[n] = (IS_SEND(CASE_OF(n)) -> len(buffer[CHANNEL(CASE_OF(n))]) < capacity[CHANNEL(CASE_OF(n))]
                                       : len(buffer[CHANNEL(CASE_OF(n))]) > 0);
  looksReady[n] = looksReady[n] || len(queue[OPPOSITE(CASE_OF(n))]) > 0;
  looksReady[n] = looksReady[n] || (isClosed[CHANNEL(CASE_OF(n))] && fault != PEEK_IGNORES_CLOSE)
}

inline enqueue(n) {
  d_step { queue[CASE_OF(n)] ! 2 * self + n; isQueued[2 * self + n] = true; isWaiting[self] = true }
}

/* The waker may come before this, as it may come before the registers are saved. */
inline park() {
  d_step {
    isReadied[self] ->
    isWaiting[self] = false;
    chosen = winner[self] % 2;
    outcome = (succeeded[self] -> Done : Closed)
  }
}

/* pushIfPlain or popIfPlain, and then the call that does the rest. The lock is held. */
inline transferLocked(case) {
  if
  :: IS_SEND(case) && len(buffer[CHANNEL(case)]) < capacity[CHANNEL(case)] && !isClosed[CHANNEL(case)] &&
     (len(queue[OPPOSITE(case)]) == 0 || fault == FAST_SEND_IGNORES_RECEIVERS) -> pushElement(CHANNEL(case))
  :: !IS_SEND(case) && len(buffer[CHANNEL(case)]) > 0 && len(queue[OPPOSITE(case)]) == 0 ->
    popElement(CHANNEL(case))
  :: else -> attempt(case)
  fi
}

/* chansend1 and chanrecv2. */
inline transfer() {
  lock(CHANNEL(first));
  transferLocked(first);
  if
  :: outcome != WouldBlock -> unlock(CHANNEL(first)); ready()
  :: outcome == WouldBlock && fault == UNLOCK_BEFORE_QUEUEING -> unlock(CHANNEL(first)); enqueue(0); park()
  :: else -> enqueue(0); unlock(CHANNEL(first)); park()
  fi
}

/* selectnbsend and selectnbrecv. */
inline transferIfReady() {
  peek(0);
  if
  :: looksReady[0] ->
    lock(CHANNEL(first));
    transferLocked(first);
    unlock(CHANNEL(first));
    ready()
  :: else
  fi
}

inline releaseAll(side) {
  do
  :: claimFirst(side);
    if
    :: atomic { partner != NONE -> woken = woken | 1 << OWNER(partner); partner = NONE }
    :: else -> break
    fi
  od
}

/* Closing twice panics under the lock, and changes nothing. */
inline closechan(channel) {
  lock(channel);
  isClosed[channel] = true;
  releaseAll(2 * channel + 1);
  if
  :: fault != CLOSE_FORGETS_SENDERS -> releaseAll(2 * channel)
  :: else
  fi;
  unlock(channel);
  for (chosen : 0 .. goroutines - 1) {
    partner = (woken & 1 << chosen -> 2 * chosen : NONE);
    ready()
  }
}

#define FIRST CHANNEL(first)
#define SECOND CHANNEL(second)

inline lockInAddressOrder() {
  if
  :: FIRST == SECOND -> lock(FIRST)
  :: FIRST != SECOND && fault == LOCK_IN_CASE_ORDER -> lock(FIRST); lock(SECOND)
  :: else -> lock(0); lock(1)
  fi
}

inline lockAll() {
  if
  :: lock(FIRST);
    if
    :: lock(SECOND)
    :: isLocked[SECOND] -> unlock(FIRST); lockInAddressOrder()
    fi
  :: isLocked[FIRST] -> lockInAddressOrder()
  fi
}

inline unlockAll() {
  unlock(FIRST);
  if
  :: FIRST != SECOND -> unlock(SECOND)
  :: else
  fi
}

inline drawCase() {
  if
  :: looksReady[0] -> chosen = 0
  :: looksReady[1] -> chosen = 1
  fi;
  looksReady[chosen] = false
}

inline withdraw(n) {
  lock(CHANNEL(CASE_OF(n)));
  d_step {
    if
    :: isQueued[2 * self + n] -> queue[CASE_OF(n)] ?? eval(2 * self + n); isQueued[2 * self + n] = false
    :: else
    fi
  }
  unlock(CHANNEL(CASE_OF(n)))
}

inline parkOnAll() {
  enqueue(0);
  enqueue(1);
  unlockAll();
  park();
  if
  :: fault != LOSERS_STAY_QUEUED -> withdraw((1 - chosen))
  :: else
  fi
}

inline chooseUnderLocks() {
  lockAll();
  d_step { peek(0); peek(1) }
  do
  :: outcome == WouldBlock && (looksReady[0] || looksReady[1]) -> drawCase(); attempt(CASE_OF(chosen))
  :: else -> break
  od;
  if
  :: outcome == WouldBlock && operation == Select -> parkOnAll()
  :: else -> unlockAll()
  fi
}

inline selectgo() {
  peek(0);
  peek(1);
  if
  :: looksReady[0] || looksReady[1] ->
    drawCase();
    lock(CHANNEL(CASE_OF(chosen)));
    attempt(CASE_OF(chosen));
    unlock(CHANNEL(CASE_OF(chosen)))
  :: else
  fi;
  if
  :: outcome == WouldBlock && !(operation == SelectOrDefault && fault == DEFAULT_AFTER_PEEKING) ->
    chooseUnderLocks()
  :: else
  fi;
  ready()
}

inline finish() {
  if
  :: operation == Close
  :: operation != Close && outcome == WouldBlock -> takeDefault()
  :: else ->
    assert(outcome == Done || isClosed[CHANNEL(CASE_OF(chosen))]);
    wasSent[self] = outcome == Done && IS_SEND(CASE_OF(chosen))
  fi;
  wasAlwaysReady[self] = false;
  isFinished[self] = true;
  outcome = WouldBlock;
  chosen = 0;
  woken = 0;
  looksReady[0] = false;
  looksReady[1] = false
}

/* Spin spares itself the interleavings of steps that touch only these. */
proctype goroutine(byte self, fault, first, second, operation) {
  mtype outcome = WouldBlock;
  byte chosen, woken, partner = NONE;
  bool looksReady[2];
  d_step {
    wasAlwaysReady[self] = operation == NonBlocking || operation == SelectOrDefault;
    noteReadiness()
  }
  if
  :: operation == Blocking -> transfer()
  :: operation == NonBlocking -> transferIfReady()
  :: operation == Close -> closechan(FIRST)
  :: else -> selectgo()
  fi;
  atomic { finish() }
}

/* With nothing left to run: nobody waits for a lock, no wake-up was lost, and no value. */
inline checkEnd() {
  assert(!isLocked[0] && !isLocked[1]);
  for (each : 0 .. goroutines - 1) {
    findReadyCase(each);
    assert(isFinished[each] || (isWaiting[each] && winner[each] == NONE && !isAnyReady))
  }
  for (each : 0 .. MOST + 1) {
    assert(deliveries[each] + (buffer[0] ? [eval(each)]) + (buffer[1] ? [eval(each)]) == wasSent[each])
  }
  skip
}

/* Unbuffered, empty or full. */
inline chooseChannel(channel) {
  if
  :: scenario = scenario * 3
  :: scenario = scenario * 3 + 1; capacity[channel] = 1
  :: scenario = scenario * 3 + 2; capacity[channel] = 1; buffer[channel] ! MOST + channel; wasSent[MOST + channel] = true
  fi
}

/* Codes 0 to 7 are single operations, 8 and 9 close, and the other 32 selects. Sends come first in a select. */
#define CODES 42
inline decodeOperation(self) {
  if
  :: code < 8 -> operations[self] = (code < 4 -> Blocking : NonBlocking); cases[2 * self] = code % 4
  :: code == 8 || code == 9 -> operations[self] = Close; cases[2 * self] = 2 * (code - 8)
  :: else ->
    operations[self] = (code < 26 -> Select : SelectOrDefault);
    cases[2 * self] = (code - 10) % 4;
    cases[2 * self + 1] = (code - 10) / 4 % 4;
    isWanted = isWanted && (IS_SEND(cases[2 * self]) || !IS_SEND(cases[2 * self + 1]))
  fi
}

init {
  int scenario;
  byte code, started;
  bool isWanted = true;
  atomic {
    c_code {
      now.planted = atoi(getenv("FAULT"));
      now.goroutines = atoi(getenv("GOROUTINES"));
      now.slices = atoi(getenv("SLICES"));
      now.slice = atoi(getenv("SLICE"));
    }
    chooseChannel(0);
    chooseChannel(1);
    /* Goroutines are alike, so their codes need only rise. */
    for (started : 0 .. goroutines - 1) {
      do
      :: code < CODES - 1 -> code++
      :: break
      od;
      decodeOperation(started);
      scenario = scenario * (CODES + 1) + code
    }
    if
    :: isWanted && scenario % slices == slice ->
      for (started : 0 .. goroutines - 1) {
        run goroutine(started, planted, cases[2 * started], cases[2 * started + 1], operations[started])
      }
    :: else -> goto skipped
    fi
  }
  timeout -> d_step { checkEnd() }
skipped:
  skip
}
