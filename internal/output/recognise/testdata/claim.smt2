; Level "hills-1", segment 0 "start".
; Any jump from any ground or moving platform between x = 0.00 and 98.00, with every air jump, power-up and
; zone, keeps the head 208.9375 px under the ceilings and the level's height, to within 1/32 px.
; The answer unsat means that this is proven.
(set-info :smt-lib-version 2.6)
(set-logic QF_LRA)
; The feet take off from (x, y).
(declare-const x Real)
(declare-const y Real)
(assert (and (<= 0.0 x 98.0) (<= (- 31.9999847412109375) y 719.9999847412109375)))
(assert (or (and (and (<= (- 11.9999847412109375) x 596.9999847412109375) (= y 394.0)) (not (and (< (- 11.9687347412109375) x 11.9687347412109375) (< (- 2000031.9687347412109375) y 1999999.96875))) (not (or
  (and (<= 0.0 x) (< x 585.0) (< (+ y 15.9999847412109375) 394.0))
  (and (<= (- 2000000.0) x) (< x 0.0) (< (+ y 15.9999847412109375) 2000000.0))))) false))
; Later they are up to a distance away and have risen, and the body is still in the level. Past the apex, each
; tick costs height.
(declare-const distance Real)
(declare-const risen Real)
(assert (>= distance 0.0))
(assert (<= risen 85.0017547607421875))
(assert (>= (+ y risen) (- 31.9999847412109375)))
; The point (cx, cy) is in line with the body, and on a ceiling or at the level's height. Ceilings that are
; well out of reach are left out.
(declare-const cx Real)
(declare-const cy Real)
(assert (<= (- (+ distance 11.9999847412109375)) (- cx x) (+ distance 11.9999847412109375)))
(assert (= cy 720.0))
(define-fun claim () Bool (<= (+ y risen 31.9999847412109375 208.9375) (+ cy 0.03125)))
(assert (not claim))
(check-sat)
