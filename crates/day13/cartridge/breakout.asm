; Breakout, for the cabinet of 2019 day 13.
;
; The cabinet reads outputs in threes: `x, y, tile` draws, and `-1, 0, n` shows a score. Each input
; is the joystick for one frame. After a change, rebuild the shipped program from the workspace root:
;
;   cargo run -p intcode -- asm crates/day13/cartridge/breakout.asm > crates/day13/cartridge/breakout.txt
;
; Rules: the ball moves sideways and then up or down. On each axis, if something is in the way, it
; turns round instead of moving. The paddle's two tips also send it outwards. A block is worth 10
; points for each block broken since the ball left the paddle, itself included.
;
; Intcode has no move, goto, call or array. This is how the program gets them:
;
;   move    add a, 0, [b]
;   goto    jz 0, label
;   call    The base `rb` points at free memory. The caller puts the address to come back to in
;           [rb+0] and the arguments after it, and jumps. The function returns with `jz 0, [rb]`.
;           One that makes calls of its own first moves the base past its arguments.
;   array   An address in [ ] is just a word of the program, so the program works one out and
;           writes it into the instruction that needs it. `peek+1` is the first operand of `peek`.

const WIDTH = 40
const HEIGHT = 24
const PADDLE_ROW = HEIGHT - 2
const REACH = 2                         ; the paddle covers this many cells on each side of its middle

const EMPTY = 0                         ; the cabinet's tiles
const WALL = 1
const BLOCK = 2
const PADDLE = 3
const BALL = 4

const SPACE = 32                        ; the characters of `board`
const HASH = 35
const STAR = 42

; The coin slot. As shipped, word 0 is 1, `add`, and the result is 0. The cabinet starts a game by
; setting word 0 to 2, which turns this very instruction into `mul`.
                add [one], [minus_one], [playing]
                arb stack

; ---- Draw the board, and count its blocks ----

paint:          add [board], 0, [char]          ; this operand walks along the board
                eq [char], HASH, [tile]         ; a comparison gives 1 or 0, and WALL is 1
                eq [char], STAR, [test]
                add [blocks], [test], [blocks]
                mul [test], BLOCK, [test]
                add [tile], [test], [tile]
                out [x]
                out [y]
                out [tile]
                add [paint+1], 1, [paint+1]
                add [x], 1, [x]
                lt [x], WIDTH, [test]
                jnz [test], paint
                add 0, 0, [x]
                add [y], 1, [y]
                lt [y], HEIGHT, [test]
                jnz [test], paint

                add [paddle], -REACH, [x]
paint_paddle:   out [x]
                out PADDLE_ROW
                out PADDLE
                add [x], 1, [x]
                add [paddle], REACH, [test]
                lt [test], [x], [test]
                jz [test], paint_paddle
                jz [playing], show
                out -1
                out 0
                out [score]

; ---- One frame ----

show:           out [paddle]                    ; an autopilot steers by the paddle tile drawn last,
                out PADDLE_ROW                  ; so the middle is drawn again
                out PADDLE
                out [ball_x]
                out [ball_y]
                out BALL
                jz [playing], over
                jz [blocks], over
                eq [ball_y], PADDLE_ROW, [test]
                jnz [test], over

                in [push]
                out [ball_x]
                out [ball_y]
                out EMPTY

; Move the paddle by the sign of the joystick, unless a wall is in the way.
                lt 0, [push], [test]
                lt [push], 0, [push]
                mul [push], -1, [push]
                add [push], [test], [push]
                jz [push], sideways
                mul [push], REACH+1, [x]
                add [x], [paddle], [x]          ; the cell that it would grow into
                jz [x], sideways
                eq [x], WIDTH-1, [test]
                jnz [test], sideways
                out [x]
                out PADDLE_ROW
                out PADDLE
                mul [push], -REACH, [x]
                add [x], [paddle], [x]          ; the cell that it leaves
                out [x]
                out PADDLE_ROW
                out EMPTY
                add [paddle], [push], [paddle]

sideways:       add [ball_x], [speed_x], [rb+1]
                add [ball_y], 0, [rb+2]
                add struck_side, 0, [rb]
                jz 0, strike
struck_side:    jnz [rb+3], turn_x
                add [rb+1], 0, [ball_x]
                jz 0, upright
turn_x:         mul [speed_x], -1, [speed_x]

upright:        add [ball_x], 0, [rb+1]
                add [ball_y], [speed_y], [rb+2]
                eq [rb+2], PADDLE_ROW, [test]
                jnz [test], catch
                add struck_end, 0, [rb]
                jz 0, strike
struck_end:     jnz [rb+3], turn_y
move_y:         add [rb+2], 0, [ball_y]
                jz 0, show

; The ball is about to enter the paddle's row.
catch:          mul [paddle], -1, [x]
                add [x], [ball_x], [x]          ; how far right of the middle it is
                lt [x], -REACH, [test]
                jnz [test], move_y
                lt REACH, [x], [test]
                jnz [test], move_y
                add 0, 0, [streak]
                eq [x], -REACH, [test]
                jz [test], right_tip
                add -1, 0, [speed_x]
right_tip:      eq [x], REACH, [test]
                jz [test], turn_y
                add 1, 0, [speed_x]
turn_y:         mul [speed_y], -1, [speed_y]
                jz 0, show

over:           hlt

; ---- Functions ----

; strike(x, y): breaks the block there, if there is one. Leaves 1 in [rb+3] if the cell was solid.
strike:         mul [rb+2], WIDTH, [peek+1]
                add [peek+1], [rb+1], [peek+1]
                add [peek+1], board, [peek+1]
peek:           add [0], 0, [char]
                lt SPACE, [char], [rb+3]
                eq [char], STAR, [test]
                jz [test], [rb]                 ; a return can have a condition
                add [peek+1], 0, [clear+3]
clear:          add SPACE, 0, [0]
                out [rb+1]
                out [rb+2]
                out EMPTY
                add [blocks], -1, [blocks]
                add [streak], 1, [streak]
                arb 4                           ; keep our four words safe during the call
                mul [streak], 10, [rb+1]
                add awarded, 0, [rb]
                jz 0, award
awarded:        arb -4
                jz 0, [rb]

; award(points): adds to the score, and shows it.
award:          add [score], [rb+1], [score]
                out -1
                out 0
                out [score]
                jz 0, [rb]

; ---- Variables ----

one:            data 1
minus_one:      data -1
playing:        data 0
paddle:         data 20
ball_x:         data 17
ball_y:         data 16
speed_x:        data 1
speed_y:        data 1
blocks:         data 0
streak:         data 0
score:          data 0
push:           data 0
x:              data 0                  ; from here on, scratch
y:              data 0
char:           data 0
tile:           data 0
test:           data 0

; A parcel with a ribbon. A string is one word for each character.
board:          data "########################################"
                data "#                                      #"
                data "#                                      #"
                data "#            *****    *****            #"
                data "#            **   ****   **            #"
                data "#              **********              #"
                data "#                                      #"
                data "#     *************  *************     #"
                data "#     *************  *************     #"
                data "#                                      #"
                data "#       ***********  ***********       #"
                data "#       ***********  ***********       #"
                data "#       ***********  ***********       #"
                data "#       ***********  ***********       #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"
                data "#                                      #"

stack:                                  ; memory past the program starts as zeros, and never ends
